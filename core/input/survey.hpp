#pragma once

#include <array>

#include "core/input/encoder.hpp"

namespace pairwave {

/// Counts what an input's first records hold, without keeping them. That decides the alphabet, and helps to plan.
class Survey final : public RecordSink {
 public:
  static constexpr size_t kRecords = 100;

  enum class Depth : uint8_t {
    usual,
    glance,  ///< A genome's first records are all of it, so this stops after a few million letters.
    sample,  ///< It also keeps the start of each record.
  };

  /// It refuses a record that is over the limit, which is then never loaded.
  Survey(std::string origin, bool tokens, Depth depth = {}, int64_t max_residues = kMaxResidues)
      : origin_(std::move(origin)), tokens_(tokens), depth_(depth), max_residues_(max_residues) {}

  /// Reads the first records. Returns whether that was the whole input.
  bool take(Parser& parser);

  void begin(const Start& start) override;
  void add_sequence(std::string_view piece) override;
  void end_line() override { in_token_ = false; }
  void add_qualities(std::string_view piece) override { other_bytes_ += piece.size(); }
  void add_tags(std::string_view piece) override;
  void end(bool reversed) override;

  [[nodiscard]] uint64_t records() const { return records_; }
  [[nodiscard]] double mean_length() const { return per_record(residues_); }
  /// What a record takes in its file.
  [[nodiscard]] double mean_bytes() const { return per_record(sequence_bytes_ + other_bytes_); }

  /// The starts of the records, read as DNA.
  [[nodiscard]] const SequenceSet& sample() const { return sample_; }

  /// Whether over half of the records have 20 or more letters, all of them ACGTUN.
  [[nodiscard]] bool has_plain_records() const { return 2 * plain_records_ > records_; }
  /// Whether nine letters in ten are ACGTUN, and whether most are not.
  [[nodiscard]] bool looks_like_dna() const { return residues_ > 0 && 10 * usual_in_dna() >= 9 * residues_; }
  [[nodiscard]] bool is_unlike_dna() const { return 2 * usual_in_dna() < residues_; }
  [[nodiscard]] bool has_any(std::string_view letters) const { return count_of(letters) > 0; }
  [[nodiscard]] bool has_protein_letter() const { return has_any(Alphabet::kProteinOnly); }
  [[nodiscard]] uint64_t letters() const { return residues_; }
  /// Whether there are records, and none has anything under its header.
  [[nodiscard]] bool has_only_empty_records() const {
    return records_ > 0 && residues_ == 0 && (tokens_ || sequence_bytes_ == count_of(" \t\v\f"));
  }
  /// Whether over 1% of the letters are ambiguity codes.
  [[nodiscard]] bool has_many_codes() const;
  /// Those with 20 N in a row, as an assembly's gaps do.
  [[nodiscard]] uint64_t records_with_run_of_n() const { return records_with_run_; }
  [[nodiscard]] bool is_all_lowercase() const { return residues_ > 0 && !has_uppercase_; }
  /// Whether a header has more words than its name.
  [[nodiscard]] bool has_descriptions() const { return has_descriptions_; }
  /// The names of the records' fields, each once. A table's columns are among them.
  [[nodiscard]] const std::vector<std::string>& fields() const { return fields_; }
  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  /// Whether three or more names all end in _N, with N never rising and not all equal, as swarm's abundances do.
  [[nodiscard]] bool has_sizes_in_names() const { return records_ >= 3 && ends_never_rise_ && ends_differ_; }

 private:
  void note_field(std::string_view name);
  void note_end_of_name();
  void count(std::string_view piece);
  void add_to_sample(std::string_view piece);
  [[nodiscard]] uint64_t usual_in_dna() const { return count_of(Alphabet::kUsualInDna); }
  [[nodiscard]] uint64_t count_of(std::string_view characters) const;
  [[nodiscard]] double per_record(uint64_t total) const {
    return static_cast<double>(total) / static_cast<double>(std::max<uint64_t>(1, records_));
  }

  std::string origin_;
  bool tokens_;
  Depth depth_;
  int64_t max_residues_;
  uint64_t enough_ = UINT64_MAX;
  SequenceSet sample_;
  std::vector<uint8_t> sampled_;  ///< Of the current record.

  std::string name_;
  uint64_t line_ = 0;
  uint64_t residues_before_ = 0;
  bool in_token_ = false;
  uint64_t unusual_before_ = 0;
  size_t run_ = 0;
  bool has_run_ = false;

  uint64_t records_ = 0;
  uint64_t plain_records_ = 0;
  uint64_t records_with_run_ = 0;
  bool has_uppercase_ = false;
  bool has_descriptions_ = false;
  std::vector<std::string> fields_;
  std::vector<std::string> columns_;
  uint64_t last_end_ = UINT64_MAX;
  bool ends_never_rise_ = true;
  bool ends_differ_ = false;
  uint64_t residues_ = 0;
  uint64_t sequence_bytes_ = 0;
  uint64_t other_bytes_ = 0;
  std::array<uint64_t, 256> counts_ = {};  ///< Of each character. Most of A, C, G and T are counted as A.
};

}  // namespace pairwave
