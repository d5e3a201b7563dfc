#pragma once

#include "core/scoring/scoring.hpp"
#include "core/scoring/significance.hpp"
#include "core/sequences/records.hpp"

namespace pairwave::cluster {

/// The records that are to be clustered, dereplicated as they come: those with the same letters and group share one
/// sequence. Failed samples are the exception, since they are not comparable even with their copies.
class Collection {
 public:
  Collection(const Scoring& scoring, bool keep_headers, bool keep_fields)
      : scoring_(scoring), keeps_headers_(keep_headers), keeps_fields_(keep_fields) {}

  /// Adds records with their abundances. `first_place` is that of the first one in its source.
  void add(const Records& block, std::span<const uint64_t> abundances, uint64_t first_place);

  /// The distinct sequences in order of appearance, each under the name of its first record.
  [[nodiscard]] const Records& sequences() const { return sequences_; }
  /// For each of them, the sum of its records' abundances.
  [[nodiscard]] std::span<const uint64_t> abundances() const { return abundances_; }

  [[nodiscard]] size_t records() const { return sequence_of_.size(); }
  [[nodiscard]] uint32_t sequence_of(size_t record) const { return sequence_of_[record]; }
  [[nodiscard]] bool is_first_of_its_sequence(size_t record) const {
    return first_records_[sequence_of_[record]] == record;
  }
  /// Roughly what the record takes.
  [[nodiscard]] size_t bytes_of(size_t record) const {
    return names_.bytes_of(record, record + 1) + headers_.bytes_of(record, record + 1) +
           sequences_.length(sequence_of_[record]) * symbol_bytes_;
  }
  /// Puts the records [first, last) together again.
  void restore(size_t first, size_t last, Records& records) const;
  /// Some of the sequences with their names, held. It copies them on the caller's pool.
  [[nodiscard]] Records subset(std::span<const uint32_t> sequences) const;
  /// The same, with all that is kept of their first records.
  [[nodiscard]] Records first_records(std::span<const uint32_t> sequences) const;
  /// All records, for E-values.
  [[nodiscard]] Database database() const { return {residues_, static_cast<int64_t>(records())}; }

 private:
  /// A place in the hash table.
  struct Entry {
    static constexpr uint32_t kFree = UINT32_MAX;
    uint32_t hash = 0;
    uint32_t sequence = kFree;
  };

  void make_room(size_t sequences);
  Entry& entry_for(uint32_t hash, std::span<const uint8_t> symbols, uint32_t group);

  const Scoring& scoring_;
  size_t symbol_bytes_ = scoring_.alphabet.symbol_bytes();
  bool keeps_headers_;
  bool keeps_fields_;
  Records sequences_;
  Buffer<uint64_t> abundances_;
  Buffer<size_t> first_records_;
  Buffer<Entry> table_;

  StringList names_;
  StringList headers_;
  std::vector<StringList> fields_;
  Buffer<uint64_t> places_;
  Buffer<uint32_t> sequence_of_;
  int64_t residues_ = 0;
};

}  // namespace pairwave::cluster
