#include "core/cluster/order.hpp"

#include <tbb/parallel_sort.h>

#include <bit>
#include <numeric>

#include "core/system/for_each.hpp"
#include "kernels/support/words.hpp"

namespace pairwave::cluster {
namespace {

/// Most comparisons are decided here, without a look at the sequences. Lower values come first.
struct Key {
  std::array<uint64_t, 4> ranks;
  uint32_t sequence;
};

/// Letters from the start, as a number that sorts as they do. The `word` 0 has the first twelve.
uint64_t prefix_of(const Alphabet& alphabet, const uint8_t* symbols, int length, int word) {
  constexpr int kBits = 5;
  constexpr int kLetters = 64 / kBits;
  uint64_t prefix = 0;
  for (int k = word * kLetters; !alphabet.tokens() && k < std::min(length, (word + 1) * kLetters); ++k) {
    prefix = prefix << kBits | std::max(0, alphabet.spell(symbols, k)[0] - 'A' + 1);
  }
  return prefix;
}

/// The length of the start that two equally long sequences share. Amplicons share long ones, so it goes by words.
size_t common_bytes(std::span<const uint8_t> a, std::span<const uint8_t> b) {
  for (size_t at = 0; at < a.size(); at += kLettersPerWord) {
    if (const uint64_t unequal = unequal_bits(&a[at], &b[at]); unequal != 0)
      return std::min(a.size(), at + std::countr_zero(unequal) / 8);
  }
  return a.size();
}

}  // namespace

std::vector<uint32_t> in_order(const Collection& collection, const Alphabet& alphabet, ClusterOrder order) {
  const Records& records = collection.sequences();
  std::vector<uint32_t> sequences(records.size());
  std::iota(sequences.begin(), sequences.end(), 0);
  if (order == ClusterOrder::input) return sequences;

  Buffer<Key> keys(records.size());
  for_each_range(records.size(), 1, [&](size_t first, size_t last) {
    for (auto k = static_cast<uint32_t>(first); k < last; ++k) {
      const int length = records.length(k);
      const auto prefix = [&](int word) { return prefix_of(alphabet, records.sequences.symbols(k), length, word); };
      keys[k] = {{~collection.abundances()[k], ~static_cast<uint64_t>(length), prefix(0), prefix(1)}, k};
      if (order == ClusterOrder::length) std::swap(keys[k].ranks[0], keys[k].ranks[1]);
    }
  });
  const size_t width = alphabet.symbol_bytes();
  tbb::parallel_sort(keys.begin(), keys.end(), [&](const Key& a, const Key& b) {
    if (const auto ranked = a.ranks <=> b.ranks; std::is_neq(ranked) || a.sequence == b.sequence)
      return std::is_lt(ranked);
    const std::span<const uint8_t> first = records.symbols(a.sequence, width);
    const std::span<const uint8_t> second = records.symbols(b.sequence, width);
    const auto at = static_cast<int>(common_bytes(first, second) / width);
    if (at == records.length(a.sequence)) return a.sequence < b.sequence;
    return alphabet.spell(first.data(), at) < alphabet.spell(second.data(), at);
  });
  std::ranges::transform(keys, sequences.begin(), &Key::sequence);
  return sequences;
}

}  // namespace pairwave::cluster
