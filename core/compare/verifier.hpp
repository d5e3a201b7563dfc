#pragma once

#include <map>
#include <memory>
#include <random>
#include <stop_token>

#include "core/compare/batch.hpp"
#include "core/engine/selector.hpp"

namespace pairwave {

/// Keeps a sample of the pairs, and recomputes it with the scalar code.
class Verifier {
 public:
  /// Half of the sample comes from the selected pairs, which may be rare, and the rest from the rejected ones.
  Verifier(size_t size, const Selector& selector, std::stop_token stop)
      : size_(size), selector_(selector), stop_(std::move(stop)) {}

  /// Looks at a batch that has been delivered.
  void sample(const Batch& batch);

  /// Throws a DeviceError that names a pair whose result differs. Returns the number of pairs that it could judge, and
  /// warns if there were others.
  uint64_t check(const Warn& warn);

 private:
  /// A pair, as a batch of its own, and what the run said about it.
  struct Claim {
    Records query;
    Records target;
    Results results;
    ScoredPair scored = {};
    bool selected = false;
    std::optional<Fraction> last_rank;  ///< Of the query's last pair, if its top places are all taken.
    bool wins_tie = false;
  };
  /// Every pair draws a random number, and those with the lowest are kept.
  using Reservoir = std::multimap<double, std::unique_ptr<Claim>>;

  template <class Count, class Take>
  void draw(const Batch& batch, Reservoir& reservoir, Count count_of, Take take);
  [[nodiscard]] std::unique_ptr<Claim> claim(const Batch& batch, const Slot& slot, const ScoredPair& scored,
                                             bool selected) const;
  [[nodiscard]] bool judge(const Claim& claim) const;

  size_t size_;
  const Selector& selector_;
  std::stop_token stop_;
  std::mt19937_64 random_{std::random_device()()};
  Reservoir selected_;
  Reservoir rejected_;
};

}  // namespace pairwave
