#include "core/compare/verifier.hpp"

#include <atomic>

#include "core/compare/circles.hpp"
#include "core/engine/prover.hpp"
#include "core/engine/scorer.hpp"
#include "core/system/for_each.hpp"
#include "core/system/messages.hpp"
#include "kernels/scalar/scalar_backend.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave {
namespace {

auto facts_of(const Alignment& a) {
  return std::tuple(a.query_start, a.query_end, a.target_start, a.target_end, a.matches, a.mismatches, a.gap_opens,
                    a.gap_columns);
}

}  // namespace

template <class Count, class Take>
void Verifier::draw(const Batch& batch, Reservoir& reservoir, Count count_of, Take take) {
  std::uniform_real_distribution<double> uniform;
  const auto bar = [&] { return reservoir.size() < size_ ? 1 : reservoir.rbegin()->first; };
  // Only a pair that draws a number below the bar matters, and the distance to the next such pair is geometric.
  const auto skip = [&] { return bar() >= 1 ? 0 : std::floor(std::log1p(-uniform(random_)) / std::log1p(-bar())); };
  double place = skip();
  for (const Slot& slot : batch.results.slots) {
    const auto count = static_cast<double>(count_of(slot));
    while (place < count) {
      if (auto taken = take(slot, static_cast<uint32_t>(place)))
        reservoir.emplace(bar() * uniform(random_), std::move(taken));
      if (reservoir.size() > size_) reservoir.erase(std::prev(reservoir.end()));
      place += 1 + skip();
    }
    place -= count;
  }
}

void Verifier::sample(const Batch& batch) {
  if (size_ == 0) return;
  const auto pairs = [&](const Slot& slot) { return batch.results.pairs_of(slot).size(); };
  draw(batch, selected_, pairs,
       [&](const Slot& slot, uint32_t place) { return claim(batch, slot, batch.results.pairs_of(slot)[place], true); });

  const auto pairs_if_any_rejected = [&](const Slot& slot) {
    return pairs(slot) < batch.target_count(slot.query) ? batch.target_count(slot.query) : 0;
  };
  draw(batch, rejected_, pairs_if_any_rejected, [&](const Slot& slot, uint32_t place) {
    const uint32_t target = batch.target_at(slot, place);
    const bool selected = std::ranges::count(batch.results.pairs_of(slot), target, &ScoredPair::target) > 0;
    return selected ? nullptr : claim(batch, slot, {slot.query, target}, false);
  });
}

std::unique_ptr<Verifier::Claim> Verifier::claim(const Batch& batch, const Slot& slot, const ScoredPair& scored,
                                                 bool selected) const {
  const Results& results = batch.results;
  auto claim = std::make_unique<Claim>(
      Claim{.query = results.queries->excerpt({&scored.query, 1}, *results.scoring, Side::query),
            .target = results.targets->excerpt({&scored.target, 1}, *results.scoring, Side::target),
            .scored = {0, 0, scored.score, scored.view},
            .selected = selected});
  claim->results = {
      .scoring = results.scoring, .queries = &claim->query, .targets = &claim->target, .database = results.database};
  if (selected && scored.traced != 0) {
    const Result result(results, scored);
    claim->results.alignments.list.push_back(result.alignment());
    claim->results.alignments.list[0].first_run = 0;
    if (selector_.detail() == Detail::cigar)
      claim->results.alignments.runs.assign(result.cigar().begin(), result.cigar().end());
  }
  if (const std::span<const ScoredPair> pairs = batch.results.pairs_of(slot);
      selector_.top() > 0 && pairs.size() >= selector_.top()) {
    claim->last_rank = selector_.rank({results, pairs.back()});
    claim->wins_tie = selector_.keeps_ties() || scored.target < pairs.back().target;
  }
  return claim;
}

/// Throws if the scalar code disagrees. Returns false if the pair is too large for it to tell.
bool Verifier::judge(const Claim& claim) const {
  const auto dispute_if = [&](bool wrong, const std::string& finding) {
    if (!wrong) return;
    throw DeviceError("verification failed for query " + quote(claim.query.names[0]) + " and target " +
                          quote(claim.target.names[0]) + ": the scalar code finds " + finding,
                      DeviceError::Remedy::run_doctor);
  };
  const Scoring& scoring = *claim.results.scoring;
  const Selection& selection = selector_.selection();
  const bool traced = selector_.detail() != Detail::score;
  const auto best_of = [&](bool circular) {
    std::pair<ScoredPair, scalar::Answer> best = {{0, 0, kRejected}, {.score = kRejected}};
    for (uint32_t view = 0; view < scoring.views.size(); ++view) {
      if (scoring.views[view].is_circular() != circular) continue;
      const auto [queries, targets, minus_strand] = claim.results.sides(view);
      const Pair pair = {queries->symbols(0), targets->symbols(0), queries->length(0), targets->length(0), kRejected};
      scalar::Answer found = scalar::compare(minus_strand ? scoring.scheme.for_minus_strand() : scoring.scheme, pair,
                                             selection, traced, stop_);
      if (const ScoredPair hit = {0, 0, found.score, view}; is_better_view(hit, best.first))
        best = {hit, std::move(found)};
    }
    return best;
  };
  auto [scored, answer] = best_of(scoring.topology() == Topology::circular);
  if (scoring.topology() == Topology::either) {
    auto [turned, around] = best_of(true);
    if (!answer.alignment || !around.alignment) return false;
    Results both = claim.results;
    std::array rivals = {turned, scored};
    both.add_alignment(rivals[0], *around.alignment, around.cigar);
    both.add_alignment(rivals[1], *answer.alignment, answer.cigar);
    if (prefers_circle({both, rivals[0]}, {both, rivals[1]}))
      std::tie(scored, answer) = std::pair(turned, std::move(around));
  }
  // A pair that is not comparable has given up its score.
  const bool has_score = claim.selected && claim.scored.score != kRejected;
  dispute_if(has_score && (scored.score != claim.scored.score || scored.view != claim.scored.view), "another score");

  Results results = claim.results;
  const bool score_passes =
      selection.keeps_score(Result(results, scored).rows(), Result(results, scored).columns(), scored.score) &&
      selector_.sift_by_score(results, {&scored, 1}).count > 0;
  if (!claim.selected && !score_passes) return true;
  if (traced && !answer.alignment) return false;
  if (has_score && answer.alignment) {
    const Alignments& claimed = claim.results.alignments;
    const bool same_cigar = selector_.detail() != Detail::cigar || std::ranges::equal(claimed.runs, answer.cigar);
    dispute_if(!same_cigar || facts_of(claimed.list[0]) != facts_of(*answer.alignment), "another alignment");
  }
  if (answer.alignment) results.add_alignment(scored, *answer.alignment, answer.cigar);
  const auto open = [&](const Scheme& scheme) {
    return std::make_unique<Devices>(Devices::Description(), std::make_unique<ScalarBackend>(scheme, stop_));
  };
  const Prover prover(scoring, selector_, on_this_thread, open, nullptr);
  ScalarBackend backend(scoring.scheme, stop_);
  if (score_passes) prover.examine(results, {&scored, 1}, backend);
  const bool passes = score_passes && prover.judge(results, scored);
  dispute_if(claim.selected && !passes, "that it misses the thresholds");
  if (claim.selected || !passes) return true;
  const Fraction rank = selector_.rank({results, scored});
  const bool outranked = claim.last_rank && (claim.wins_tie ? rank < *claim.last_rank : !(*claim.last_rank < rank));
  dispute_if(!outranked, "that it should have been selected");
  return true;
}

uint64_t Verifier::check(const Warn& warn) {
  std::vector<const Claim*> claims;
  const size_t rejected = std::min(rejected_.size(), size_ - std::min(selected_.size(), divide_up<size_t>(size_, 2)));
  for (const auto& [reservoir, total] : {std::pair(&rejected_, rejected), std::pair(&selected_, size_)}) {
    for (auto next = reservoir->begin(); next != reservoir->end() && claims.size() < total; ++next) {
      claims.push_back(next->second.get());
    }
  }
  std::atomic<uint64_t> judged = 0;
  on_callers_pool(claims.size(), [&](size_t k) {
    throw_if_cancelled(stop_);
    judged += judge(*claims[k]) ? 1 : 0;
  });
  if (judged < claims.size()) {
    warn(std::to_string(claims.size() - judged) + " of the sampled pairs are too large for the scalar traceback, " +
         "so their alignments were not verified");
  }
  return judged;
}

}  // namespace pairwave
