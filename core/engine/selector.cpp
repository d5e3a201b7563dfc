#include "core/engine/selector.hpp"

#include <algorithm>

namespace pairwave {
namespace {

template <class Keeps>
size_t keep_if(std::span<ScoredPair> pairs, Keeps keeps) {
  return std::ranges::remove_if(pairs, std::not_fn(keeps)).begin() - pairs.begin();
}

}  // namespace

Selector::Selector(const SelectionOptions& options, const Scoring& scoring, Detail wanted, bool ties)
    : scoring_(scoring), options_(options), rank_(options.top_by.value_or(Rank::score)), detail_(wanted), ties_(ties) {
  if (options_.min_score) options_.min_score->top *= scoring.unit;
  const auto reads = [&](bool given, Fact fact) {
    reads_alignments_ = reads_alignments_ || given;
    if (given) detail_ = std::max(detail_, detail_for(fact, scoring));
  };
  reads(options.max_distance && !scoring.scheme.bit_parallel(), Fact::distance);
  reads(options.min_identity.has_value(), Fact::identity);
  reads(options.min_query_coverage || options.min_target_coverage, Fact::extent);
  reads(options.min_length.has_value(), Fact::counts);
  if (rank_ == Rank::identity) detail_ = std::max(detail_, detail_for(Fact::identity, scoring));
  on_device_ = options_;
  // Targets of different lengths can share a score and still differ in similarity.
  const bool could_hide_tie = ties && rank_ == Rank::similarity && !scoring.scheme.free_target.any();
  // A protein's E-value depends on the target's length, so a pair may pass although one with a higher score fails.
  const bool best_may_fail = options.max_evalue && scoring.alphabet.kind() == AlphabetKind::protein;
  if (!ranks_by_score() || could_hide_tie || best_may_fail) on_device_.top.reset();
  selection_ = {scoring.scheme, on_device_, scoring.identity};
  sparse_ = selection_.bounds_scores() || selection_.top() > 0 || options.max_evalue;
  // A bound may be too lax to give a floor. It is a threshold all the same, and a pair without an alignment fails it.
  const bool bounded = options.min_score || options.max_distance || options.min_similarity;
  keeps_all_ = !sparse_ && !reads_alignments_ && top() == 0 && !bounded;
  top_has_bar_ = top() > 0 && rank_ != Rank::identity && !could_hide_tie && !options.max_evalue;
}

Selection Selector::selection(const Results& results, int shortest_query) const {
  if (!options_.max_evalue) return selection_;
  const auto longest_target = static_cast<int>(std::min<size_t>(results.targets->largest, INT32_MAX));
  const double score = scoring_.significance.value().lowest_score(*options_.max_evalue, shortest_query, longest_target,
                                                                  results.database.value());
  const Fraction lowest = {static_cast<int64_t>(std::clamp<double>(score * scoring_.unit, 0, INT32_MAX))};
  SelectionOptions options = on_device_;
  options.min_score = std::max(options.min_score.value_or(lowest), lowest);
  return {scoring_.scheme, options, scoring_.identity};
}

size_t Selector::drop_needless(std::span<ScoredPair> pairs) const {
  return needless_ ? keep_if(pairs, std::not_fn(std::cref(needless_))) : pairs.size();
}

Selector::Kept Selector::sift_by_score(const Results& results, std::span<ScoredPair> pairs) const {
  pairs = pairs.first(drop_needless(pairs));
  if (options_.max_evalue) {
    pairs = pairs.first(
        keep_if(pairs, [&](const ScoredPair& pair) { return Result(results, pair).evalue() <= *options_.max_evalue; }));
  }
  return ranks_by_score() ? keep_best(results, pairs) : Kept{pairs.size()};
}

Selector::Kept Selector::sift_by_alignment(const Results& results, std::span<ScoredPair> pairs) const {
  if (reads_alignments_) {
    pairs = pairs.first(keep_if(pairs, [&](const ScoredPair& pair) {
      const Result result(results, pair);
      return keeps(result.query_length(), result.target_length(), result.alignment());
    }));
  }
  return top() > 0 && !ranks_by_score() ? keep_best(results, pairs) : Kept{pairs.size()};
}

Fraction Selector::rank(const Result& result) const {
  if (rank_ == Rank::score) return result.score();
  return rank_ == Rank::similarity ? result.similarity() : result.identity();
}

Selector::Kept Selector::keep_best(const Results& results, std::span<ScoredPair> pairs) const {
  const auto before = [&](const ScoredPair& a, const ScoredPair& b) { return precedes(results, a, b); };
  auto best_end = pairs.begin() + static_cast<ptrdiff_t>(std::min(top(), pairs.size()));
  std::partial_sort(pairs.begin(), best_end, pairs.end(), before);
  if (best_end == pairs.end()) return {pairs.size()};
  if (keeps_ties()) {
    const auto ties_end = std::partition(
        best_end, pairs.end(), [&](const ScoredPair& pair) { return !outranks(results, best_end[-1], pair); });
    std::sort(best_end, ties_end, before);
    best_end = ties_end;
  }
  const int highest = std::ranges::max(pairs.first(best_end - pairs.begin()), {}, &ScoredPair::score).score;
  return {static_cast<size_t>(best_end - pairs.begin()),
          std::ranges::find(best_end, pairs.end(), highest, &ScoredPair::score) != pairs.end()};
}

}  // namespace pairwave
