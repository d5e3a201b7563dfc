#include "core/engine/compare.hpp"
#include "core/engine/steps.hpp"
#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/strands.hpp"

namespace pairwave {

void compare_at_once(Planner& planner, const Request& request, const Consumer& consumer) {
  constexpr size_t kBytes = size_t{64} << 20;
  constexpr size_t kPairsPerBatch = 64;
  const Selector selector(request.selection, planner.scoring(), request.detail, request.ties);
  const std::unique_ptr<Backend> backend = for_both_strands(
      planner.scoring().scheme, [](const Scheme& scheme) { return cpu::make_backend(scheme, {}, kBytes); });
  const BatchLimits limits = {.bytes = kBytes, .listed_pairs = kPairsPerBatch, .detail = selector.detail()};
  for (Batch batch; planner.plan(batch, limits);) {
    planner.complete(batch);
    score(batch, selector, nullptr, *backend);
    sift(batch, selector);
    if (selector.keeps_all()) require_every_pair(batch);
    consumer(batch.results);
  }
}

}  // namespace pairwave
