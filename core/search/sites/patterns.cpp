#include "core/search/sites/patterns.hpp"

#include "core/system/messages.hpp"

namespace pairwave::search {
namespace {

/// Sums of a few lengths and positions must fit in an int.
constexpr int kLongestPattern = 100'000'000;

int narrowed(int64_t count) { return static_cast<int>(std::min<int64_t>(count, kLongestPattern)); }

}  // namespace

Patterns::Patterns(const Scoring& scoring, const Records& records, const SelectionOptions& thresholds,
                   const SearchOptions& options)
    : scoring_(scoring),
      records_(records),
      strand_bits_(scoring.both_strands() ? 1 : 0),
      exact_start_(narrowed(options.exact_start.value_or(0))),
      exact_end_(narrowed(options.exact_end.value_or(0))) {
  std::optional<int64_t> distance = thresholds.max_distance;
  if (const std::optional<Fraction> score = thresholds.min_score)
    distance = std::min(distance.value_or(INT64_MAX), -score->top / score->bottom);
  if (const std::optional<Fraction> share = thresholds.min_similarity) {
    edits_per_letter_ = {share->bottom - share->top, share->bottom};
  } else if (const std::optional<Fraction> identity = thresholds.min_identity; identity && !distance) {
    // A gap in the pattern is a column too.
    edits_per_letter_ = {identity->bottom - identity->top,
                         scoring.scheme.mode == Mode::edit ? std::max<int64_t>(1, identity->top) : identity->bottom};
  }
  max_distance_ = narrowed(distance.value_or(edits_per_letter_ ? INT64_MAX : thresholds.max_snps.value_or(0)));
  for (uint32_t k = 0; k < records.size(); ++k) {
    const int length = records.length(k);
    const auto refuse = [&](const std::string& cause) {
      throw InputError(records.origin + ": the pattern " + quote(records.names[k]) + " has " + std::to_string(length) +
                       " letters, " + cause);
    };
    if (length >= kLongestPattern) refuse("which is too many; the patterns come first, and then the targets");
    if (length <= max_distance(length)) {
      refuse("so it would occur everywhere within a distance of " + std::to_string(max_distance(length)) +
             ", which the thresholds allow");
    }
    if (length < exact_start_ + exact_end_) {
      refuse(std::string("which is less than its exact ") +
             (exact_start_ == 0 ? "end"
              : exact_end_ == 0 ? "start"
                                : "start and end") +
             " of " + std::to_string(exact_start_ + exact_end_));
    }
    longest_ = std::max(longest_, length);
    if (scoring.scheme.mode == Mode::edit) sweeps_.emplace_back(scoring.scheme, pattern(k).first(length - exact_end_));
  }
}

int Patterns::max_distance(size_t length) const {
  if (!edits_per_letter_) return length > 0 || records_.size() > 0 ? max_distance_ : 0;
  return static_cast<int>(std::min<__int128_t>(
      max_distance_, static_cast<__int128_t>(length) * edits_per_letter_->top / edits_per_letter_->bottom));
}

}  // namespace pairwave::search
