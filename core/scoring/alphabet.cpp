#include "core/scoring/alphabet.hpp"

#include <algorithm>
#include <cctype>

namespace pairwave {

Alphabet::Alphabet(AlphabetKind kind) : kind_(kind) {
  codes_.fill(kForeign);
  const auto assign = [&](std::string_view characters, size_t code) {
    for (const char c : characters) codes_[c] = codes_[std::tolower(c)] = static_cast<uint8_t>(code);
  };
  for (size_t symbol = 0; symbol < letters().size(); ++symbol) assign(letters().substr(symbol, 1), symbol);
  assign(" \t\v\f", kBlank);
  assign("0123456789", kDigit);
  assign("-.", kGap);
  if (kind == AlphabetKind::protein) {
    assign("?", kProtein.find('X'));
    assign("*", kStop);
  } else {
    assign("U", kDna.find('T'));
    assign("X?", kDna.find('N'));
  }
}

void Alphabet::forbid(uint8_t symbol) {
  std::ranges::replace(codes_, symbol, uint8_t{kUnscored});
  forbidden_ |= 1U << symbol;
}

}  // namespace pairwave
