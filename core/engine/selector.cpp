#include "core/engine/selector.hpp"

#include <algorithm>

#include "core/engine/reduction.hpp"
#include "core/engine/segments.hpp"

namespace pairwave {
namespace {

/// A shorter sequence may have no significant hit at all, not even in its own copy.
constexpr int kShortLength = 40;
constexpr int kColumnsOfFloor = 20;

/// Half the local score of a sequence against itself, rounded up. An empty alignment is never a hit.
int half_of_own_score(const Scheme& scheme, std::span<const uint8_t> symbols) {
  int best = 1;
  for (int sum = 0; const uint8_t symbol : symbols) {
    sum = std::max(0, sum + scheme.score[symbol][symbol]);
    best = std::max(best, sum);
  }
  return divide_up(best, 2);
}

}  // namespace

bool has_threshold(const SelectionOptions& o) {
  return o.min_score || o.max_distance || o.min_similarity || o.min_identity || o.min_query_coverage ||
         o.min_target_coverage || o.max_evalue || o.min_length || o.max_snps;
}

Selector::Selector(const Criteria& criteria, const Scoring& scoring, Detail wanted, bool ties)
    : scoring_(scoring),
      criteria_(criteria),
      options_(criteria.options),
      rank_(options_.top_by.value_or(Rank::score)),
      detail_(wanted),
      ties_(ties) {
  const SelectionOptions& options = criteria.options;
  const bool counts_columns = criteria.floor == ChanceFloor::columns;
  keeps_all_ = !has_threshold(options) && top() == 0 && !counts_columns;
  masks_ = scoring.options.mask && (options.min_score || options.max_evalue || counts_columns);
  if (options_.min_score) options_.min_score->top *= scoring.unit;

  const auto reads = [&](bool given, Fact fact) {
    reads_alignments_ = reads_alignments_ || given;
    if (given) detail_ = std::max(detail_, detail_for(fact, scoring));
  };
  reads(options.max_distance && !scoring.scheme.unit_costs(), Fact::distance);
  reads(options.min_identity.has_value(), Fact::identity);
  reads(options.min_query_coverage || options.min_target_coverage, Fact::extent);
  reads(options.min_length || counts_columns, Fact::counts);
  reads(options.max_snps || (scoring.options.min_compared && !keeps_all_), Fact::cigar);
  if (scoring.options.min_compared) detail_ = Detail::cigar;
  if (rank_ == Rank::identity) detail_ = std::max(detail_, detail_for(Fact::identity, scoring));

  on_device_ = options_;
  // A device would take all copies of a circle for the target.
  if (scoring.topology() != Topology::linear) {
    on_device_.min_target_coverage.reset();
    if (scoring.identity == Identity::full || scoring.identity == Identity::shorter) on_device_.min_identity.reset();
  }
  // Targets of different lengths can share a score and still differ in similarity.
  const bool could_hide_tie = ties && rank_ == Rank::similarity && !scoring.scheme.free_target.any();
  // If the lowest score depends on the target's length, a pair may pass although one with a higher score fails.
  const bool best_may_fail =
      criteria.floor == ChanceFloor::evalue || (options.max_evalue && scoring.alphabet.kind() == AlphabetKind::protein);
  if (!ranks_by_score() || (reads_alignments_ && scoring.topology() != Topology::linear) || could_hide_tie ||
      best_may_fail)
    on_device_.top.reset();
  selection_ = {scoring.scheme, on_device_, scoring.identity};
  sparse_ = selection_.bounds_scores() || selection_.top() > 0 || options.max_evalue;
  top_has_bar_ = top() > 0 && rank_ != Rank::identity && !could_hide_tie;
}

Selection Selector::selection(const Results& results) const {
  if (!options_.max_evalue) return selection_;
  int shortest_query = INT32_MAX;
  int least_of_short = INT32_MAX;
  const auto note_short = [&](const Records& records, uint32_t index, Side side) {
    for (size_t view = 0; view < (scoring_.translated == side ? scoring_.views.size() : 1); ++view) {
      const auto symbols = symbols_of(records.read_as(scoring_.views[view].of(side)), index);
      if (criteria_.floor == ChanceFloor::evalue && symbols.size() < kShortLength)
        least_of_short = std::min(least_of_short, half_of_own_score(scoring_.scheme, symbols));
    }
  };
  for (const Slot& slot : results.slots) {
    shortest_query = std::min(shortest_query, results.queries->length(slot.query));
    note_short(*results.queries, slot.query, Side::query);
  }
  for (uint32_t target = 0; target < results.targets->size(); ++target)
    note_short(*results.targets, target, Side::target);

  const auto longest_target = static_cast<int>(std::min<size_t>(results.targets->largest, INT32_MAX));
  const double score = scoring_.significance.value().lowest_score(
      *options_.max_evalue, scoring_.counted(Side::query, shortest_query),
      scoring_.counted(Side::target, longest_target), scoring_.counted(Side::target, results.database.value()));
  const auto lowest = static_cast<int>(std::clamp<double>(score * scoring_.unit, 0, INT32_MAX));
  SelectionOptions options = on_device_;
  options.min_score = std::max(options.min_score.value_or(Fraction{lowest}), Fraction{lowest});
  Selection selection(scoring_.scheme, options, scoring_.identity);
  if (least_of_short < lowest) selection.ease_for_short_pairs(kShortLength, least_of_short);
  return selection;
}

bool Selector::is_significant(const Result& result) const {
  return !options_.max_evalue || is_short_hit(result) || result.evalue() <= *options_.max_evalue;
}

bool Selector::could_be_significant(const Results& results, const Hit& hit) const {
  // Only frames differ in their letters' own scores.
  const size_t views = scoring_.translated ? scoring_.views.size() : 1;
  if (hit.score == kUnknown || is_significant({results, in_view(hit, 0)})) return true;
  for (uint32_t view = 1; view < views; ++view) {
    if (is_short_hit({results, in_view(hit, view)})) return true;
  }
  return false;
}

bool Selector::is_short_hit(const Result& result) const {
  const int shorter = std::min(result.rows(), result.columns());
  if (criteria_.floor != ChanceFloor::evalue || shorter >= kShortLength) return false;
  const auto reaches_half = [&](const uint8_t* symbols, int length) {
    return length == shorter && result.score().top >= half_of_own_score(scoring_.scheme, {symbols, symbols + length});
  };
  return reaches_half(result.query_symbols(), result.rows()) || reaches_half(result.target_symbols(), result.columns());
}

bool Selector::keeps_alignment(const Result& result) const {
  const int m = result.rows();
  const int n = result.columns();
  // A device knows only the readings, and these are shares of the records.
  if (result.identity() < options_.min_identity.value_or(Fraction()) ||
      result.query_coverage() < options_.min_query_coverage.value_or(Fraction()) ||
      result.target_coverage() < options_.min_target_coverage.value_or(Fraction()))
    return false;
  const Alignment alignment = result.alignment();
  const int floor =
      criteria_.floor == ChanceFloor::columns ? std::clamp(divide_up(std::min(m, n), 2), 1, kColumnsOfFloor) : 0;
  return alignment.columns() >= std::max<int64_t>(floor, options_.min_length.value_or(0)) &&
         selection_.keeps(m, n, alignment) && (!options_.max_snps || count_bases(result).snps <= *options_.max_snps);
}

Selector::Kept Selector::sift_by_score(const Results& results, std::span<ScoredPair> pairs) const {
  if (needless_ || options_.max_evalue) {
    pairs = keep_if(pairs, [&](const ScoredPair& pair) {
      return !is_needless(pair.query, pair.target) && is_significant({results, pair});
    });
  }
  return ranks_by_score() ? keep_best(results, pairs) : Kept{pairs.size()};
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
