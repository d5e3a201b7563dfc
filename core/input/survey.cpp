#include "core/input/survey.hpp"

namespace pairwave {
namespace {

/// The compiler vectorises this, which makes it far faster than counting each character.
bool only_plain_bases(std::string_view piece) {
  uint8_t others = 0;
  for (const char c : piece) {
    const auto lower = static_cast<uint8_t>(c | ' ');
    others |= static_cast<uint8_t>((lower != 'a') & (lower != 'c') & (lower != 'g') & (lower != 't'));
  }
  return others == 0;
}

}  // namespace

void Survey::begin(const Start& start) {
  constexpr size_t kUsualPunctuation = 8;
  name_ = start.name;
  line_ = start.line;
  residues_before_ = residues_;
  other_bytes_ += start.name.size() + kUsualPunctuation;
}

void Survey::add_sequence(std::string_view piece) {
  sequence_bytes_ += piece.size();
  if (tokens_) {
    for (const char c : piece) residues_ += !std::exchange(in_token_, !is_blank(c)) && !is_blank(c) ? 1 : 0;
  } else if (only_plain_bases(piece)) {
    counts_['A'] += piece.size();
    residues_ += piece.size();
  } else {
    uint64_t letters = 0;
    for (const char c : piece) {
      ++counts_[static_cast<uint8_t>(c)];
      letters += c >= '?' ? 1 : 0;
    }
    residues_ += letters;
  }
  if (std::cmp_greater(residues_ - residues_before_, max_residues_)) {
    refuse_length(place_of_record(origin_, line_, name_), max_residues_);
  }
}

uint64_t Survey::count_of(std::string_view characters) const {
  uint64_t count = 0;
  for (const char c : characters) count += counts_[static_cast<uint8_t>(c)];
  return count;
}

bool Survey::looks_like_dna() const { return 10 * count_of(Alphabet::kUsualInDna) > 9 * sequence_bytes_; }

bool Survey::has_many_codes() const {
  const uint64_t codes = count_of("RYSWKMBDHVNX?ryswkmbdhvnx");
  return 100 * codes > codes + count_of("ACGTUacgtu");
}

}  // namespace pairwave
