#include "core/compare/compare.hpp"
#include "core/compare/steps.hpp"
#include "kernels/backend/strands.hpp"
#include "kernels/cpu/cpu_backend.hpp"

namespace pairwave {

void compare_at_once(Planner& planner, const Request& request, const Consumer& consumer) {
  constexpr size_t kBytes = size_t{64} << 20;
  constexpr size_t kPairsPerBatch = 64;
  const Selector selector(request.criteria, planner.scoring(), request.detail, request.ties);
  const auto make = [](const Scheme& scheme) { return cpu::make_backend(scheme, {}, kBytes); };
  const auto open = [&](const Scheme& scheme) {
    return std::make_unique<Devices>(Devices::Description(), make(scheme));
  };
  const std::unique_ptr<Backend> backend = for_both_strands(planner.scoring().scheme, make);
  const Prover prover(planner.scoring(), selector, on_this_thread, open, request.incomparables);
  const Steps steps = {selector, prover, on_this_thread};
  const BatchLimits limits = {.bytes = kBytes, .listed_pairs = kPairsPerBatch, .detail = selector.detail()};
  for (Batch batch; planner.plan(batch, limits);) {
    planner.complete(batch);
    steps.score(batch, *backend);
    steps.sift(batch);
    if (selector.keeps_all()) require_every_pair(batch);
    consumer(batch.results);
  }
}

}  // namespace pairwave
