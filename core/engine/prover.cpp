#include "core/engine/prover.hpp"

#include "core/engine/scorer.hpp"
#include "core/engine/segments.hpp"

namespace pairwave {

Prover::Prover(const Scoring& scoring, const Selector& selector, const ForEach& for_each,
               const MaskTest::OpenDevices& open, Incomparables* incomparables)
    : selector_(selector), incomparables_(incomparables) {
  if (selector.masks()) mask_.emplace(scoring, selector, for_each, open);
}

void Prover::examine(Results& results, std::span<ScoredPair> pairs, Backend& backend) const {
  // The traceback comes first, since it tells the mask which letters matter.
  if (selector_.detail() != Detail::score)
    Scorer(results, selector_.selection(), backend, selector_.detail()).trace(pairs);
  if (mask_) mask_->apply(results, pairs, backend);
}

bool Prover::judge(const Results& results, ScoredPair& pair) const {
  if (pair.proven != 0) return true;
  if (pair.score == kRejected) return false;
  const Result result(results, pair);
  // A device gives no CIGAR for an alignment that it has rejected.
  if (selector_.reads_alignments() && !result.alignment().selected) return false;
  if (results.scoring->options.min_compared && !is_comparable(result)) {
    if (incomparables_ != nullptr) incomparables_->note(result);
    pair.score = kRejected;
    return selector_.keeps_all();
  }
  pair.proven = !selector_.reads_alignments() || selector_.keeps_alignment(result) ? 1 : 0;
  return pair.proven != 0;
}

}  // namespace pairwave
