#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace pairwave {

/// One of NCBI's tables, from symbols of DNA to those of protein.
class GeneticCode {
 public:
  /// Those in which a stop never depends on its place.
  static std::vector<int> numbers();

  /// The number is one of those.
  explicit GeneticCode(int number);

  /// A codon with ambiguity codes is X, unless all of its readings agree.
  [[nodiscard]] uint8_t operator()(uint8_t first, uint8_t second, uint8_t third) const {
    return acids_[(first * kSymbols + second) * kSymbols + third];
  }

 private:
  static constexpr size_t kSymbols = 16;

  std::vector<uint8_t> acids_;
};

}  // namespace pairwave
