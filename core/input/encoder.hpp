#pragma once

#include "core/input/parser.hpp"
#include "core/scoring/alphabet.hpp"
#include "kernels/sequence_set.hpp"

namespace pairwave {

/// Turns the text of one input's records into symbols.
class Encoder {
 public:
  Encoder(Alphabet& alphabet, std::string origin, Warn warn)
      : alphabet_(alphabet), origin_(std::move(origin)), warn_(std::move(warn)) {}

  /// Adds the record's sequence to the set. The qualities of the characters that it drops are dropped too.
  void encode(RawRecord& record, SequenceSet& set);

 private:
  void encode_tokens(const RawRecord& record, SequenceSet& set);
  size_t encode_untidy(RawRecord& record, uint8_t* symbols);
  [[noreturn]] void refuse(const RawRecord& record, size_t at, size_t position) const;
  [[nodiscard]] std::string place(const RawRecord& record) const;

  Alphabet& alphabet_;
  std::string origin_;
  Warn warn_;
  bool warned_of_gaps_ = false;
};

/// Adds the reverse complement of a set's last sequence to `reversed`.
void add_reverse_complement(const SequenceSet& set, SequenceSet& reversed);

}  // namespace pairwave
