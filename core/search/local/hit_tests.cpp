#include "core/search/local/hit_tests.hpp"

#include "core/system/messages.hpp"
#include "kernels/scalar/scalar.hpp"

namespace pairwave::search {

void apply_mask(const MaskTest& mask, Results& results, std::span<const int> floors, Backend& backend) {
  Records stretches;
  Results alone = {.scoring = &mask.scoring(), .queries = results.queries, .targets = &stretches};
  for (ScoredPair hit : results.pairs) {
    const Result result(results, hit);
    Alignment alignment = result.alignment();
    stretches.append_part(*results.targets, hit.target, result.view().target,
                          {alignment.target_start, alignment.target_end});
    alignment.target_end -= std::exchange(alignment.target_start, 0);
    hit.target = stretches.size() - 1;
    if (results.scoring->translated) hit.view = 0;
    alone.add_alignment(alone.pairs.emplace_back(hit), alignment, {});
  }
  mask.apply(alone, alone.pairs, backend, floors);
  for (size_t k = 0; k < results.pairs.size(); ++k) results.pairs[k].score = alone.pairs[k].score;
  std::erase_if(results.pairs, [](const ScoredPair& hit) { return hit.score == kRejected; });
}

/// A hit is a part of an optimal alignment, so no other way between its ends scores higher.
void HitVerifier::check(const Results& results, std::optional<double> progress) {
  const auto due = static_cast<uint64_t>(std::ceil(progress.value_or(1) * static_cast<double>(samples_)));
  if (due <= checked_) return;
  Scheme end_to_end = results.scoring->scheme;
  end_to_end.mode = Mode::global;
  std::vector<ScoredPair> sample;
  std::ranges::sample(results.pairs, std::back_inserter(sample), static_cast<ptrdiff_t>(due - checked_), random_);
  for (const ScoredPair& hit : sample) {
    const Result result(results, hit);
    const Alignment a = result.alignment();
    const Pair pair = {result.query_symbols() + a.query_start, result.target_symbols() + a.target_start,
                       a.query_end - a.query_start, a.target_end - a.target_start, kRejected};
    ++checked_;
    if (scalar::compare(end_to_end, pair, {}, false, stop_).score == hit.score) continue;
    throw DeviceError("the hit of " + quote(result.query()) + " in " + quote(result.target()) + " at " +
                          std::to_string(result.target_span().first) + " differs from that of the plain code",
                      DeviceError::Remedy::run_doctor);
  }
}

}  // namespace pairwave::search
