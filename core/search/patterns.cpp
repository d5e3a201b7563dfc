#include "core/search/patterns.hpp"

#include "core/system/messages.hpp"

namespace pairwave::search {
namespace {

/// Sums of a few lengths and positions must fit in an int.
constexpr int kLongestPattern = 100'000'000;

int narrowed(int64_t count) { return static_cast<int>(std::min<int64_t>(count, kLongestPattern)); }

}  // namespace

Patterns::Patterns(const Scoring& scoring, const Records& records, int64_t max_distance, int64_t exact_end)
    : scoring_(scoring),
      records_(records),
      strand_bits_(scoring.both_strands() ? 1 : 0),
      max_distance_(records.size() > 0 ? narrowed(max_distance) : 0),
      exact_end_(narrowed(exact_end)) {
  for (uint32_t k = 0; k < records.size(); ++k) {
    const int length = records.length(k);
    const auto refuse = [&](const std::string& cause) {
      throw InputError(records.origin + ": the pattern " + quote(records.names[k]) + " has " + std::to_string(length) +
                       " letters, " + cause);
    };
    if (length >= kLongestPattern) refuse("which is too many; the patterns come first, and then the targets");
    if (length <= max_distance) {
      refuse("so it would occur everywhere within a distance of " + std::to_string(max_distance));
    }
    if (length < exact_end) refuse("which is less than its exact end of " + std::to_string(exact_end));
    longest_ = std::max(longest_, length);
    if (scoring.scheme.mode == Mode::edit) sweeps_.emplace_back(scoring.scheme, pattern(k).first(length - exact_end_));
  }
}

}  // namespace pairwave::search
