// Hamming distance for listed pairs: a thread for each small pair, and a block for each of the others. Both kernels are
// launched over the whole list, and each passes over the pairs of the other.
#include <algorithm>

#include "kernels/cuda/hamming.cuh"
#include "kernels/cuda/hamming_list.hpp"

namespace pairwave::gpu {
namespace {

constexpr int kSmallBlock = 2 * kWarp;
constexpr int kLargeBlock = 16 * kWarp;
/// A thread compares about this many words between two looks at the stop flag, or at the floor of a shared place.
constexpr int kWordsPerStopCheck = 4096;
constexpr int kWordsPerRound = 16;

struct ListWork {
  const Scheme* scheme;
  const Pair* pairs;
  int* scores;
  size_t count;
  int64_t most_for_a_thread;  ///< A pair that compares more letters gets a block.
  StopFlag* stop_flag;
};

template <Equality Kind>
__global__ __launch_bounds__(kBlock) void thread_per_pair(const __grid_constant__ ListWork work) {
  const WordRule<Kind> rule = load_rule<Kind>(*work.scheme);
  const size_t index = size_t{blockIdx.x} * kBlock + threadIdx.x;
  if (index >= work.count) return;
  const Pair pair = work.pairs[index];
  if (hamming::letters_compared(pair) <= work.most_for_a_thread) work.scores[index] = score_alone(rule, pair);
}

/// Combines the values of all threads, and gives each the result. The whole block must call this.
template <class Combine>
PAIRWAVE_STEP int across_block(int value, Combine combine) {
  __shared__ int of_warp[kLargeBlock / kWarp];
  for (int span = kWarp / 2; span > 0; span /= 2) value = combine(value, __shfl_xor_sync(kWholeWarp, value, span));
  if (threadIdx.x % kWarp == 0) of_warp[threadIdx.x / kWarp] = value;
  __syncthreads();
  value = of_warp[0];
  for (unsigned warp = 1; warp < blockDim.x / kWarp; ++warp) value = combine(value, of_warp[warp]);
  __syncthreads();
  return value;
}

/// The threads take different places.
template <Equality Kind>
PAIRWAVE_STEP int score_by_places(const WordRule<Kind>& rule, const Pair& pair, StopFlag* stop_flag) {
  const int words = Overlay<Kind>::words_of(pair);
  int score = kRejected;
  int most = hamming::most_unequal(pair.m, pair.floor);
  int unchecked = 0;
  for (int64_t place = threadIdx.x; place <= pair.n - pair.m && most >= 0; place += blockDim.x) {
    unchecked += words;
    if (unchecked >= kWordsPerStopCheck) {
      if (stop_requested(stop_flag)) break;
      unchecked = 0;
    }
    const int unequal = Overlay<Kind>(rule, pair, static_cast<int>(place)).count(most);
    if (unequal > most) continue;
    score = -unequal;
    most = unequal - 1;
  }
  return across_block(score, [](int a, int b) { return max(a, b); });
}

/// The threads take different words of one place after another. They all see the same counts, and so loop alike.
template <Equality Kind>
PAIRWAVE_STEP int score_by_words(const WordRule<Kind>& rule, const Pair& pair, StopFlag* stop_flag) {
  const int words = Overlay<Kind>::words_of(pair);
  const int step = static_cast<int>(blockDim.x);
  int score = kRejected;
  int most = hamming::most_unequal(pair.m, pair.floor);
  for (int place = 0; place <= pair.n - pair.m && most >= 0; ++place) {
    const Overlay<Kind> overlay(rule, pair, place);
    int unequal = 0;
    for (int first = 0; first < words && unequal <= most; first += step * kWordsPerRound) {
      if (__syncthreads_or(threadIdx.x == 0 && stop_requested(stop_flag)) != 0) return kRejected;
      const int last = min(words, first + step * kWordsPerRound);
      int own = 0;
#pragma unroll 4
      for (int word = first + static_cast<int>(threadIdx.x); word < last; word += step) own += overlay.count_word(word);
      unequal += across_block(own, [](int a, int b) { return a + b; });
    }
    if (unequal > most) continue;
    score = -unequal;
    most = unequal - 1;
  }
  return score;
}

template <Equality Kind>
__global__ __launch_bounds__(kLargeBlock) void block_per_pair(const __grid_constant__ ListWork work) {
  const Pair pair = work.pairs[blockIdx.x];
  if (hamming::letters_compared(pair) <= work.most_for_a_thread) return;
  const WordRule<Kind> rule = load_rule<Kind>(*work.scheme);
  const int places = pair.n - pair.m + 1;
  const bool by_places = places >= min(Overlay<Kind>::words_of(pair), static_cast<int>(blockDim.x));
  const int score =
      by_places ? score_by_places(rule, pair, work.stop_flag) : score_by_words(rule, pair, work.stop_flag);
  if (threadIdx.x == 0) work.scores[blockIdx.x] = score;
}

struct ListKernels {
  void (*threads)(ListWork);
  void (*blocks)(ListWork);
};

ListKernels kernels_for(const Scheme& scheme) {
  if (scheme.tokens) return {thread_per_pair<Equality::tokens>, block_per_pair<Equality::tokens>};
  if (scheme.literal) return {thread_per_pair<Equality::literal>, block_per_pair<Equality::literal>};
  return {thread_per_pair<Equality::table>, block_per_pair<Equality::table>};
}

}  // namespace

void HammingList::score(std::span<const Pair> pairs, std::span<int> scores) {
  // No Hamming score is positive, so this byte marks those that no kernel has set.
  constexpr int kUnsetByte = 1;
  const ListWork work = {.scheme = stream_.upload(std::span(&scheme_, 1), device_scheme_),
                         .pairs = stream_.upload(pairs, pairs_),
                         .scores = stream_.filled(scores_, pairs.size(), kUnsetByte),
                         .count = pairs.size(),
                         .most_for_a_thread = block_per_pair_ ? 0 : kHammingLettersPerThread,
                         .stop_flag = stream_.stop_flag()};
  int64_t smallest = INT64_MAX;
  int64_t largest = 0;
  for (const Pair& pair : pairs) {
    smallest = lesser(smallest, hamming::letters_compared(pair));
    largest = greater(largest, hamming::letters_compared(pair));
  }

  const ListKernels kernels = kernels_for(scheme_);
  const auto launch = [&](const char* name, void (*kernel)(ListWork), size_t blocks, int threads) {
    stream_.run(name, [&](cudaStream_t queue) { kernel<<<static_cast<unsigned>(blocks), threads, 0, queue>>>(work); });
  };
  if (smallest <= work.most_for_a_thread) {
    launch("hamming-threads", kernels.threads, divide_up<size_t>(pairs.size(), kBlock), kBlock);
  }
  if (largest > work.most_for_a_thread) {
    launch("block-per-pair", kernels.blocks, pairs.size(),
           largest > kHammingLettersPerSmallBlock ? kLargeBlock : kSmallBlock);
  }
  stream_.download(work.scores, scores);
  if (std::ranges::any_of(scores, [](int score) { return score > 0; })) fail_incomplete();
}

}  // namespace pairwave::gpu
