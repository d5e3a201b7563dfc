#pragma once

#include <array>

#include "core/input/encoder.hpp"

namespace pairwave {

/// Counts what an input's first records hold, without keeping them. That decides the alphabet, and helps to plan.
class Survey final : public RecordSink {
 public:
  static constexpr size_t kRecords = 100;

  /// It refuses a record that is over the limit, which is then never loaded.
  Survey(std::string origin, bool tokens, int64_t max_residues = kMaxResidues)
      : origin_(std::move(origin)), tokens_(tokens), max_residues_(max_residues) {}

  void begin(const Start& start) override;
  void add_sequence(std::string_view piece) override;
  void end_line() override { in_token_ = false; }
  void add_qualities(std::string_view piece) override { other_bytes_ += piece.size(); }
  void end(bool /*reversed*/) override { ++records_; }

  [[nodiscard]] uint64_t records() const { return records_; }
  [[nodiscard]] double mean_length() const { return per_record(residues_); }
  /// What a record takes in its file.
  [[nodiscard]] double mean_bytes() const { return per_record(sequence_bytes_ + other_bytes_); }

  [[nodiscard]] bool looks_like_protein() const { return count_of(Alphabet::kProteinOnly) > 0; }
  [[nodiscard]] bool looks_like_dna() const;
  /// Whether over 1% of the letters are ambiguity codes.
  [[nodiscard]] bool has_many_codes() const;

 private:
  [[nodiscard]] uint64_t count_of(std::string_view characters) const;
  [[nodiscard]] double per_record(uint64_t total) const {
    return static_cast<double>(total) / static_cast<double>(std::max<uint64_t>(1, records_));
  }

  std::string origin_;
  bool tokens_;
  int64_t max_residues_;

  std::string name_;
  uint64_t line_ = 0;
  uint64_t residues_before_ = 0;
  bool in_token_ = false;

  uint64_t records_ = 0;
  uint64_t residues_ = 0;
  uint64_t sequence_bytes_ = 0;
  uint64_t other_bytes_ = 0;
  std::array<uint64_t, 256> counts_ = {};  ///< Of each character. Most of A, C, G and T are counted as A.
};

}  // namespace pairwave
