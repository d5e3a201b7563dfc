#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/scoring/names.hpp"
#include "core/scoring/vocabulary.hpp"
#include "kernels/model/pair.hpp"

namespace pairwave {

constexpr bool has_tokens(std::optional<AlphabetKind> kind) {
  return kind == AlphabetKind::tokens || kind == AlphabetKind::text;
}

/// Turns letters, or tokens, into the symbols that kernels compare, and back.
class Alphabet {
 public:
  static constexpr std::string_view kDna = "ACGTRYSWKMBDHVN";
  static constexpr std::string_view kProtein = "ABCDEFGHIJKLMNOPQRSTUVWXYZ*";
  static constexpr std::string_view kProteinOnly = "EFIJLOPQZefijlopqz";
  static constexpr std::string_view kUsualInDna = "ACGTUNacgtun";
  static constexpr uint8_t kPlainBases = 4;  ///< The DNA symbols below this are not ambiguity codes.

  /// What a character that is no symbol stands for. Each has the bit kSpecial.
  enum : uint8_t { kSpecial = 0x80, kBlank, kDigit, kGap, kStop, kUnscored, kForeign };

  explicit Alphabet(AlphabetKind kind);

  [[nodiscard]] AlphabetKind kind() const { return kind_; }
  [[nodiscard]] bool tokens() const { return has_tokens(kind_); }
  [[nodiscard]] size_t symbol_bytes() const { return tokens() ? sizeof(uint32_t) : 1; }
  [[nodiscard]] std::string_view letters() const { return kind_ == AlphabetKind::protein ? kProtein : kDna; }
  [[nodiscard]] const std::array<uint8_t, 256>& codes() const { return codes_; }

  /// N in DNA, and X in protein.
  [[nodiscard]] uint8_t unknown() const { return letters().find(kind_ == AlphabetKind::dna ? 'N' : 'X'); }
  /// Primers may hold inosine, which pairs with any base. Unless the input is known to be DNA, an I is a sign of
  /// protein.
  void read_inosine() { codes_['I'] = codes_['i'] = codes_['N']; }

  /// Makes the symbol's letters kUnscored.
  void forbid(uint8_t symbol);
  [[nodiscard]] bool forbids(uint8_t symbol) const { return (forbidden_ >> symbol & 1) != 0; }
  [[nodiscard]] bool forbids_more_than(const Alphabet& other) const { return (forbidden_ & ~other.forbidden_) != 0; }

  /// The token's number. One thread may call this while others spell.
  uint32_t number(std::string_view token) { return vocabulary_.number(token); }
  [[nodiscard]] const tbb::concurrent_vector<std::string>& words() const { return vocabulary_.words(); }

  /// The letter or token at `index` of an encoded sequence.
  [[nodiscard]] std::string_view spell(const uint8_t* symbols, int index) const {
    if (tokens()) return words()[Pair::token(symbols, index)];
    return {&letters()[symbols[index]], 1};
  }

  /// The bases that a DNA symbol stands for, as the bits A = 1, C = 2, G = 4 and T = 8.
  static constexpr unsigned bases(int symbol) {
    constexpr std::array<uint8_t, kDna.size()> kBases = {1, 2, 4, 8, 5, 10, 6, 9, 12, 3, 14, 13, 11, 7, 15};
    return kBases[symbol];
  }
  static constexpr uint8_t complement(uint8_t symbol) {
    constexpr std::array<uint8_t, kDna.size()> kComplements = {3, 2, 1, 0, 5, 4, 6, 7, 9, 8, 13, 12, 11, 10, 14};
    return kComplements[symbol];
  }

 private:
  AlphabetKind kind_;
  std::array<uint8_t, 256> codes_ = {};
  uint32_t forbidden_ = 0;
  Vocabulary vocabulary_;
};

}  // namespace pairwave
