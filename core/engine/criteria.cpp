#include "core/engine/criteria.hpp"

#include <algorithm>

namespace pairwave {
namespace {

int64_t lowest_score(const Fraction& bound, int unit) {
  const int64_t top = bound.top * unit;
  return top / bound.bottom + (top % bound.bottom > 0 ? 1 : 0);
}

template <class Keeps>
size_t keep_if(std::span<Row> rows, Keeps keeps) {
  return std::ranges::remove_if(rows, std::not_fn(keeps)).begin() - rows.begin();
}

}  // namespace

Criteria::Criteria(const RowOptions& options, const Scoring& scoring, Need output)
    : scoring_(scoring),
      thresholds_{options.min_score ? lowest_score(*options.min_score, scoring.unit) : kRejected,
                  options.max_distance.value_or(INT64_MAX),
                  options.min_similarity.value_or(Fraction()),
                  options.min_identity.value_or(Fraction()),
                  options.min_query_coverage.value_or(Fraction()),
                  options.min_target_coverage.value_or(Fraction())},
      max_evalue_(options.max_evalue),
      top_(options.top.value_or(0)),
      rank_(options.top_by.value_or(Rank::score)),
      keep_ties_(options.keep_ties),
      need_(output) {
  if (max_evalue_) scoring.require_significance("--max-evalue");
  const auto filter = [&](bool given, Fact fact) {
    filters_alignments_ = filters_alignments_ || given;
    if (given) need_ = std::max(need_, need_for(fact, scoring));
  };
  filter(options.max_distance && !scoring.scheme.bit_parallel(), Fact::distance);
  filter(options.min_identity.has_value(), Fact::identity);
  filter(options.min_query_coverage || options.min_target_coverage, Fact::extent);
  if (rank_ == Rank::identity) need_ = std::max(need_, need_for(Fact::identity, scoring));
}

Selection Criteria::selection(double search_space) const {
  Thresholds thresholds = thresholds_;
  if (max_evalue_ && search_space > 0) {
    const Significance& law = scoring_.significance.value();
    // Below the smallest double an E-value is zero, which passes any limit.
    const double limit = std::max(*max_evalue_, std::numeric_limits<double>::min() * law.k * search_space);
    const double floor = (std::log(law.k * search_space) - std::log(limit)) / law.lambda * scoring_.unit - 1;
    thresholds.min_score = std::max(thresholds.min_score, static_cast<int64_t>(floor));
  }
  return {scoring_.scheme, thresholds, scoring_.identity, ranks_by_score() ? static_cast<int64_t>(top_) : 0, rank_};
}

size_t Criteria::sift_by_score(const Findings& findings, std::span<Row> rows) const {
  if (max_evalue_) rows = rows.first(keep_if(rows, [&](const Row& row) { return passes_evalue({findings, row}); }));
  return ranks_by_score() ? keep_best(findings, rows) : rows.size();
}

size_t Criteria::sift_by_alignment(const Findings& findings, std::span<Row> rows) const {
  if (filters_alignments_) {
    const Selection filter(scoring_.scheme, thresholds_, scoring_.identity);
    rows = rows.first(keep_if(rows, [&](const Row& row) {
      const Result result(findings, row);
      return filter.keeps(result.query_length(), result.target_length(), result.alignment());
    }));
  }
  return top_ > 0 && !ranks_by_score() ? keep_best(findings, rows) : rows.size();
}

Fraction Criteria::rank(const Result& result) const {
  if (rank_ == Rank::score) return result.score();
  return rank_ == Rank::similarity ? result.similarity() : result.identity();
}

size_t Criteria::keep_best(const Findings& findings, std::span<Row> rows) const {
  const auto outranks = [&](const Row& a, const Row& b) { return rank({findings, b}) < rank({findings, a}); };
  const auto before = [&](const Row& a, const Row& b) {
    return a.target < b.target ? !outranks(b, a) : outranks(a, b);
  };
  const auto best_end = rows.begin() + static_cast<ptrdiff_t>(std::min(top_, rows.size()));
  std::partial_sort(rows.begin(), best_end, rows.end(), before);
  if (!keep_ties_ || best_end == rows.end()) return best_end - rows.begin();
  const auto ties_end =
      std::partition(best_end, rows.end(), [&](const Row& row) { return !outranks(best_end[-1], row); });
  std::sort(best_end, ties_end, before);
  return ties_end - rows.begin();
}

}  // namespace pairwave
