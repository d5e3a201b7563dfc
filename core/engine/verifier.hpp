#pragma once

#include <map>
#include <memory>
#include <random>

#include "core/engine/batch.hpp"
#include "core/engine/criteria.hpp"

namespace pairwave {

/// Keeps a sample of the pairs, and recomputes it with the scalar code.
class Verifier {
 public:
  /// Half of the sample comes from the written rows, which may be rare, and the rest from the rejected pairs.
  Verifier(size_t size, const Criteria& criteria) : size_(size), criteria_(criteria) {}

  /// Looks at a batch that has been rendered.
  void sample(const Batch& batch);

  /// Throws a DeviceError that names a pair whose result differs. Returns the number of pairs checked.
  uint64_t check();

 private:
  /// A pair, as a batch of its own, and what the run said about it.
  struct Claim {
    Records query;
    Records target;
    Findings findings;
    Row row = {};
    bool written = false;
    std::optional<Fraction> last_rank;  ///< Of the query's last row, if it has all that --top allows.
    bool wins_tie = false;
  };
  /// Every pair draws a random number, and those with the lowest are kept.
  using Reservoir = std::multimap<double, std::unique_ptr<Claim>>;

  template <class Count, class Take>
  void draw(const Batch& batch, Reservoir& reservoir, Count count_of, Take take);
  [[nodiscard]] std::unique_ptr<Claim> claim(const Batch& batch, const QuerySlot& slot, const Row& row,
                                             bool written) const;
  [[nodiscard]] std::string dispute(const Claim& claim) const;

  size_t size_;
  const Criteria& criteria_;
  std::mt19937_64 random_{std::random_device()()};
  Reservoir written_;
  Reservoir rejected_;
};

}  // namespace pairwave
