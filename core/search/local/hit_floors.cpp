#include "core/search/local/hit_floors.hpp"

#include <ranges>

namespace pairwave::search {
namespace {

int least_perfect_score(const Scheme& scheme, std::span<const uint8_t> pattern) {
  int64_t total = 0;
  for (const uint8_t symbol : pattern) {
    int least = INT32_MAX;
    for (uint32_t equals = scheme.equal[symbol]; equals != 0; equals &= equals - 1)
      least = std::min<int>(least, scheme.score[symbol][std::countr_zero(equals)]);
    total += least;
  }
  return static_cast<int>(std::clamp<int64_t>(total, 1, INT32_MAX));
}

/// Its floors for a text as long as the pattern hold for every text.
Selection for_any_text(const Scoring& scoring, SelectionOptions options) {
  options.min_target_coverage.reset();
  if (scoring.identity != Identity::columns) options.min_identity.reset();
  return {scoring.scheme, options};
}

}  // namespace

HitFloors::HitFloors(const Scoring& scoring, const Records& patterns, const Criteria& criteria,
                     const Selector& selector, bool raised)
    : scoring_(scoring),
      patterns_(patterns),
      max_evalue_(criteria.options.max_evalue),
      database_{patterns.residues, patterns.size()},
      min_score_(std::max(1, Selection(scoring.scheme, {.min_score = selector.options().min_score}).score_floor(0, 0))),
      implied_(raised ? for_any_text(scoring, selector.options()) : Selection()) {
  for (uint32_t k = 0; criteria.floor == ChanceFloor::evalue && k < patterns.size(); ++k)
    perfect_scores_.push_back(least_perfect_score(scoring.scheme, symbols_of(patterns.sequences, k)));
}

int HitFloors::of_hit(uint32_t pattern, int record_length) const {
  if (!max_evalue_) return min_score_;
  const int m = patterns_.length(pattern);
  const auto fails = [&](int score) {
    // The target is BLAST's query, and the patterns are its database.
    return scoring_.significance.value().evalue(1.0 * score / scoring_.unit, record_length, m, database_) >
           *max_evalue_;
  };
  const auto scores = std::views::iota(min_score_, std::max(min_score_, m * scoring_.scheme.best_score + 1));
  return min_score_ + static_cast<int>(std::ranges::partition_point(scores, fails) - scores.begin());
}

int HitFloors::adjusted(int floor, uint32_t pattern) const {
  if (spares_perfect_hits()) floor = std::min(floor, perfect_scores_[pattern]);
  return std::max(floor, implied_.score_floor(patterns_.length(pattern), patterns_.length(pattern)));
}

int HitFloors::in(const SearchedText& text, uint32_t pattern) const {
  return adjusted(of_hit(pattern, text.record_length), pattern);
}

int HitFloors::lowest(std::span<const SearchedText> texts, std::span<const uint32_t> patterns) const {
  int floor = min_score_;
  if (max_evalue_) {
    const int shortest = std::ranges::min(texts, {}, &SearchedText::record_length).record_length;
    const int longest =
        patterns_.length(std::ranges::max(patterns, {}, [&](uint32_t k) { return patterns_.length(k); }));
    const double score = scoring_.significance.value().lowest_score(*max_evalue_, shortest, longest, database_);
    floor = std::max(floor, static_cast<int>(std::min<double>(score * scoring_.unit, INT32_MAX)));
  }
  int lowest = INT32_MAX;
  for (const uint32_t pattern : patterns) lowest = std::min(lowest, adjusted(floor, pattern));
  return lowest;
}

}  // namespace pairwave::search
