#include "core/engine/selector.hpp"

#include <algorithm>

namespace pairwave {
namespace {

template <class Keeps>
size_t keep_if(std::span<ScoredPair> pairs, Keeps keeps) {
  return std::ranges::remove_if(pairs, std::not_fn(keeps)).begin() - pairs.begin();
}

}  // namespace

Selector::Selector(const SelectionOptions& options, const Scoring& scoring, Detail wanted)
    : scoring_(scoring), options_(options), rank_(options.top_by.value_or(Rank::score)), detail_(wanted) {
  if (options_.min_score) options_.min_score->top *= scoring.unit;
  const auto reads = [&](bool given, Fact fact) {
    reads_alignments_ = reads_alignments_ || given;
    if (given) detail_ = std::max(detail_, detail_for(fact, scoring));
  };
  reads(options.max_distance && !scoring.scheme.bit_parallel(), Fact::distance);
  reads(options.min_identity.has_value(), Fact::identity);
  reads(options.min_query_coverage || options.min_target_coverage, Fact::extent);
  if (rank_ == Rank::identity) detail_ = std::max(detail_, detail_for(Fact::identity, scoring));
  selection_ = selection();
  sparse_ = selection_.bounds_scores() || ranks_by_score() || options.max_evalue;
}

Selection Selector::selection(double search_space) const {
  SelectionOptions options = options_;
  if (!ranks_by_score()) options.top.reset();
  if (options.max_evalue && search_space > 0) {
    const Significance& law = scoring_.significance.value();
    // Below the smallest double an E-value is zero, which passes any limit.
    const double limit = std::max(*options.max_evalue, std::numeric_limits<double>::min() * law.k * search_space);
    const double floor = (std::log(law.k * search_space) - std::log(limit)) / law.lambda * scoring_.unit - 1;
    const Fraction lowest = {static_cast<int64_t>(floor)};
    options.min_score = std::max(options.min_score.value_or(lowest), lowest);
  }
  return {scoring_.scheme, options, scoring_.identity};
}

size_t Selector::sift_by_score(const Results& results, std::span<ScoredPair> pairs) const {
  if (options_.max_evalue) {
    pairs = pairs.first(
        keep_if(pairs, [&](const ScoredPair& pair) { return Result(results, pair).evalue() <= *options_.max_evalue; }));
  }
  return ranks_by_score() ? keep_best(results, pairs) : pairs.size();
}

size_t Selector::sift_by_alignment(const Results& results, std::span<ScoredPair> pairs) const {
  if (reads_alignments_) {
    pairs = pairs.first(keep_if(pairs, [&](const ScoredPair& pair) {
      const Result result(results, pair);
      return selection_.keeps(result.query_length(), result.target_length(), result.alignment());
    }));
  }
  return top() > 0 && !ranks_by_score() ? keep_best(results, pairs) : pairs.size();
}

Fraction Selector::rank(const Result& result) const {
  if (rank_ == Rank::score) return result.score();
  return rank_ == Rank::similarity ? result.similarity() : result.identity();
}

size_t Selector::keep_best(const Results& results, std::span<ScoredPair> pairs) const {
  const auto outranks = [&](const ScoredPair& a, const ScoredPair& b) {
    return rank({results, b}) < rank({results, a});
  };
  const auto before = [&](const ScoredPair& a, const ScoredPair& b) {
    return a.target < b.target ? !outranks(b, a) : outranks(a, b);
  };
  const auto best_end = pairs.begin() + static_cast<ptrdiff_t>(std::min(top(), pairs.size()));
  std::partial_sort(pairs.begin(), best_end, pairs.end(), before);
  if (!keeps_ties() || best_end == pairs.end()) return best_end - pairs.begin();
  const auto ties_end =
      std::partition(best_end, pairs.end(), [&](const ScoredPair& pair) { return !outranks(best_end[-1], pair); });
  std::sort(best_end, ties_end, before);
  return ties_end - pairs.begin();
}

}  // namespace pairwave
