#pragma once

#include <deque>
#include <unordered_set>

#include "core/fingerprint.hpp"
#include "core/input/encoder.hpp"
#include "core/input/records.hpp"

namespace pairwave {

/// One file of sequences. Its first records can be looked at before the alphabet is known.
class Input {
 public:
  enum class Role : uint8_t { query, target };

  /// What is done with each record, beside encoding it.
  struct Treatment {
    bool reverse = false;  ///< These two apply to queries only.
    bool qualities = false;
    bool fingerprint = false;
    Warn warn_of_codes;  ///< May be empty. The inputs of a job share these two, so that each is said once.
    Warn warn_of_gaps;
    std::string unique_for;  ///< If set, a repeated name is an error that gives this as the reason.
  };

  static constexpr size_t kSampleSize = 100;

  Input(const std::string& path, bool tokens, const Warn& warn);
  /// A sequence that was typed on the command line.
  Input(const std::string& name, const std::string& sequence);

  [[nodiscard]] const std::string& name() const { return name_; }

  /// These four look at the first records, so they come before any is read.
  [[nodiscard]] bool looks_like_protein() const;
  [[nodiscard]] bool looks_like_dna() const;
  [[nodiscard]] double mean_length() const;
  /// Infinite for a pipe that is still open.
  [[nodiscard]] double expected_records() const;

  void start(Alphabet& alphabet, Treatment treatment);
  /// Adds the next record to `records`, or returns false at the end.
  bool read(Records& records, Role role);
  /// Reads every record, for the whole job.
  Records hold(Role role);

  [[nodiscard]] uint64_t records_read() const { return records_read_; }
  [[nodiscard]] std::optional<double> progress() const;
  /// Of the records read so far.
  [[nodiscard]] uint64_t fingerprint() const { return fingerprint_.value(); }

 private:
  [[nodiscard]] size_t count_in_sample(std::string_view characters) const;
  void warn_of_codes(const Alphabet& alphabet) const;

  std::string name_;
  std::unique_ptr<Parser> parser_;
  std::deque<RawRecord> sample_;
  RawRecord record_;
  std::optional<Encoder> encoder_;
  size_t symbol_bytes_ = 1;
  Treatment treatment_;
  uint64_t records_read_ = 0;
  std::unordered_set<std::string> names_;
  Fingerprint fingerprint_;
};

}  // namespace pairwave
