#include "core/scoring/genetic_code.hpp"

#include <algorithm>
#include <string>

#include "core/scoring/alphabet.hpp"

namespace pairwave {
namespace {

/// For the codons from AAA to TTT.
constexpr std::string_view kStandardCode = "KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF";

struct Variant {
  int number;
  std::string_view changes;
};

constexpr auto kVariants = std::to_array<Variant>({
    {1, ""},
    {2, "AGA=* AGG=* ATA=M TGA=W"},
    {3, "ATA=M CTA=T CTC=T CTG=T CTT=T TGA=W"},
    {4, "TGA=W"},
    {5, "AGA=S AGG=S ATA=M TGA=W"},
    {6, "TAA=Q TAG=Q"},
    {9, "AAA=N AGA=S AGG=S TGA=W"},
    {10, "TGA=C"},
    {11, ""},
    {12, "CTG=S"},
    {13, "AGA=G AGG=G ATA=M TGA=W"},
    {14, "AAA=N AGA=S AGG=S TAA=Y TGA=W"},
    {15, "TAG=Q"},
    {16, "TAG=L"},
    {21, "AAA=N AGA=S AGG=S ATA=M TGA=W"},
    {22, "TAG=L TCA=*"},
    {23, "TTA=*"},
    {24, "AGA=S AGG=K TGA=W"},
    {25, "TGA=G"},
    {26, "CTG=A"},
    {29, "TAA=Y TAG=Y"},
    {30, "TAA=E TAG=E"},
    {32, "TAG=W"},
    {33, "AGA=S AGG=K TAA=Y TGA=W"},
});

std::string acids_of(int number) {
  std::string acids(kStandardCode);
  const std::string_view changes = std::ranges::find(kVariants, number, &Variant::number)->changes;
  for (size_t at = 0; at < changes.size(); at += std::string_view("AAA=A ").size()) {
    const auto base = [&](size_t k) { return Alphabet::kDna.find(changes[at + k]); };
    acids[16 * base(0) + 4 * base(1) + base(2)] = changes[at + 4];
  }
  return acids;
}

}  // namespace

std::vector<int> GeneticCode::numbers() {
  std::vector<int> all(kVariants.size());
  std::ranges::transform(kVariants, all.begin(), &Variant::number);
  return all;
}

GeneticCode::GeneticCode(int number) : acids_(kSymbols * kSymbols * kSymbols) {
  const std::string acids = acids_of(number);
  const auto includes = [](size_t symbol, size_t base) {
    return symbol < Alphabet::kDna.size() && (Alphabet::bases(static_cast<int>(symbol)) >> base & 1) != 0;
  };
  for (size_t codon = 0; codon < acids_.size(); ++codon) {
    char acid = 0;
    for (size_t plain = 0; plain < acids.size(); ++plain) {
      if (includes(codon / kSymbols / kSymbols, plain / 16) && includes(codon / kSymbols % kSymbols, plain / 4 % 4) &&
          includes(codon % kSymbols, plain % 4))
        acid = acid == 0 || acid == acids[plain] ? acids[plain] : 'X';
    }
    acids_[codon] = Alphabet::kProtein.find(acid == 0 ? 'X' : acid);
  }
}

}  // namespace pairwave
