#include "kernels/cpu/renumbered_pair.hpp"

#include <unordered_map>

namespace pairwave::cpu {

RenumberedPair::RenumberedPair(const Scheme& scheme, const Pair& original) : pair_(original), symbols_(scheme.symbols) {
  if (!scheme.tokens) return;
  std::unordered_map<uint32_t, uint32_t> numbers;
  for (int k = 0; k < original.n; ++k)
    columns_.push_back(numbers.try_emplace(Pair::token(original.columns, k), numbers.size() + 1).first->second);
  for (int k = 0; k < original.m; ++k) {
    const auto found = numbers.find(Pair::token(original.rows, k));
    rows_.push_back(found == numbers.end() ? 0 : found->second);
  }
  pair_.rows = reinterpret_cast<const uint8_t*>(rows_.data());
  pair_.columns = reinterpret_cast<const uint8_t*>(columns_.data());
  symbols_ = static_cast<int>(numbers.size()) + 1;
}

}  // namespace pairwave::cpu
