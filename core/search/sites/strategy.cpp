#include "core/search/sites/strategy.hpp"

#include <bit>
#include <cmath>
#include <map>

#include "core/filters/costs.hpp"
#include "kernels/cpu/sieve.hpp"

namespace pairwave::search {
namespace {

constexpr int kMostIndexedEdits = 3;

/// For each letter of a needle, how many classes it matches. Needles of one outline cost the same.
using Outline = std::vector<uint16_t>;

struct Way {
  enum class Kind : uint8_t { everywhere, scanned, indexed };

  Kind kind = Kind::everywhere;
  int parts = 0;
  double cost = INFINITY;
  double keys = 0;
};

/// The words that are within the edits of a needle's probes.
struct Spellings {
  double count = 0;
  double chance = 0;  ///< How many occur at a given position of a random text. It is infinite if one always does.
};

class Estimator {
 public:
  Estimator(const Patterns& patterns, const Circumstances& circumstances)
      : patterns_(patterns), circumstances_(circumstances), classes_(patterns.scoring()) {}

  [[nodiscard]] const LetterClasses& classes() const { return classes_; }

  [[nodiscard]] Way without_index(const Outline& outline, const ScanCost& scan) const {
    Way best = {.cost = sweep_cost(outline)};
    const bool whole = std::ssize(outline) <= scan.longest_probe;
    const int most_parts = circumstances_.exhaustive ? (whole ? 1 : 0) : patterns_.max_distance(outline.size()) + 1;
    for (int parts = 1; parts <= most_parts; parts += 1 + parts / 4) {
      // A scan always allows gaps.
      const double marks = spellings_of(outline, parts, scan.longest_probe, true).chance;
      const double cost = parts * scan.per_pass / scan.probes_per_pass + marks * (cost::kMark + check_cost(outline));
      if (cost < best.cost) best = {Way::Kind::scanned, parts, cost};
    }
    return best;
  }

  [[nodiscard]] Way with_index(const Outline& outline, int key_length) const {
    Way best;
    for (int edits = 0; edits <= std::min(kMostIndexedEdits, patterns_.max_distance(outline.size())); ++edits) {
      const int parts = divide_up(patterns_.max_distance(outline.size()) + 1, edits + 1);
      const auto [spellings, seeds] = spellings_of(outline, parts, key_length, gaps());
      // Where the probes are exact, a seed is checked only if the part beside it is within one edit.
      const double part = std::floor(static_cast<double>(outline.size()) / parts);
      const bool in_teams = gaps() && edits == 0 && parts > 1;
      const double checked = in_teams ? std::min(1.0, 2 * classes_.count * part / std::pow(classes_.count, part)) : 1;
      const double keys = seeds * std::pow(classes_.count, key_length);
      const double cost = cost::kSkew * seeds * (cost::kSeed + checked * check_cost(outline)) +
                          (spellings * cost::kSpelling + keys * cost::kPatternKey) / circumstances_.letters;
      const bool fits = keys <= keys_per_letter_ * static_cast<double>(outline.size());
      if (fits && cost < best.cost) best = {Way::Kind::indexed, parts, cost, keys};
    }
    return best;
  }

 private:
  [[nodiscard]] bool gaps() const { return patterns_.scoring().scheme.mode == Mode::edit; }
  [[nodiscard]] double sweep_cost(const Outline& outline) const {
    return cost::sweep(patterns_.scoring().scheme, static_cast<double>(outline.size()));
  }

  [[nodiscard]] double check_cost(const Outline& outline) const {
    const double letters = static_cast<double>(outline.size()) + 3 * patterns_.max_gaps(outline.size());
    return sweep_cost(outline) * (gaps() ? letters : 1);
  }

  [[nodiscard]] Spellings spellings_of(const Outline& outline, int parts, int longest, bool with_gaps) const {
    const double variants_per_edit = with_gaps ? 2 * classes_.count - 1 : classes_.count - 1;
    Spellings total;
    for (int part = 0; part < parts; ++part) {
      const ProbeCut cut(static_cast<int>(outline.size()), patterns_.max_distance(outline.size()), part, parts,
                         longest);
      if (cut.edits >= cut.length) return {INFINITY, INFINITY};
      double term = 1;
      for (const double matched : std::span(outline).subspan(cut.offset, cut.length)) term *= matched / classes_.count;
      for (int edits = 0; edits <= cut.edits; ++edits) {
        total.count += term * std::pow(classes_.count, cut.length);
        total.chance += term;
        term *= variants_per_edit * (cut.length - edits) / (edits + 1);
      }
    }
    return total;
  }

  const Patterns& patterns_;
  const Circumstances& circumstances_;
  LetterClasses classes_;
  /// Each needle's share of the index.
  double keys_per_letter_ = static_cast<double>(circumstances_.max_keys) /
                            static_cast<double>(patterns_.records().residues * std::ssize(patterns_.scoring().views));
};

/// A way for each outline, given the settings that all must share.
struct Choice {
  int longest_probe = 0;
  int key_length = 0;
  std::vector<Way> ways;
  double cost = INFINITY;
};

using Outlines = std::map<Outline, std::vector<uint32_t>>;

Outlines outlines_of(const Patterns& patterns, const LetterClasses& classes) {
  Outlines outlines;
  Outline outline;
  for (uint32_t needle = 0; needle < patterns.needles(); ++needle) {
    outline.clear();
    for (const uint8_t symbol : patterns.needle(needle)) {
      outline.push_back(std::max(1, std::popcount(classes.of_pattern[symbol])));
    }
    outlines[outline].push_back(needle);
  }
  return outlines;
}

double total_cost(const Outlines& outlines, std::span<const Way> ways, const ScanCost& scan) {
  double cost = 0;
  double probes = 0;
  bool indexes = false;
  const Way* way = ways.data();
  for (const auto& [outline, needles] : outlines) {
    cost += way->cost * static_cast<double>(needles.size());
    if (way->kind == Way::Kind::scanned) probes += way->parts * static_cast<double>(needles.size());
    indexes = indexes || way->kind == Way::Kind::indexed;
    ++way;
  }
  // The lanes that the last pass leaves empty cost as much as the others.
  const double passes = probes / scan.probes_per_pass;
  return cost + (std::ceil(passes) - passes) * scan.per_pass + (indexes ? cost::kLookUp : 0);
}

Choice cheapest(const Outlines& outlines, const Estimator& estimator, const Circumstances& circumstances) {
  Choice best;
  const int longest_key = circumstances.exhaustive ? 0 : cpu::Sieve::kKeyBits / estimator.classes().bits;
  for (const ScanCost& scan : circumstances.scans) {
    std::vector<Way> plain;
    for (const auto& [outline, needles] : outlines) plain.push_back(estimator.without_index(outline, scan));
    for (int key_length = 0; key_length <= longest_key; ++key_length) {
      std::vector<Way> ways = plain;
      // A few needles would leave most lanes empty, so for them the index has a whole pass to beat.
      for (const double handicap : {0.0, scan.per_pass}) {
        Way* way = ways.data();
        for (auto outline = outlines.begin(); key_length > 0 && outline != outlines.end(); ++outline, ++way) {
          const Way indexed = estimator.with_index(outline->first, key_length);
          if (indexed.cost < way->cost + handicap) *way = indexed;
        }
        const double cost = total_cost(outlines, ways, scan);
        if (cost < best.cost) best = {scan.longest_probe, key_length, ways, cost};
      }
    }
  }
  return best;
}

}  // namespace

Strategy choose_strategy(const Patterns& patterns, const Circumstances& circumstances) {
  const Estimator estimator(patterns, circumstances);
  const Outlines outlines = outlines_of(patterns, estimator.classes());
  const Choice choice = cheapest(outlines, estimator, circumstances);
  Strategy strategy = {.key_length = choice.key_length, .cost = choice.cost};
  const Way* way = choice.ways.data();
  for (const auto& [outline, needles] : outlines) {
    for (const uint32_t needle : needles) {
      switch (way->kind) {
        case Way::Kind::everywhere: strategy.everywhere.push_back(needle); break;
        case Way::Kind::scanned: strategy.scanned.add(patterns, needle, way->parts, choice.longest_probe); break;
        case Way::Kind::indexed: strategy.indexed.add(patterns, needle, way->parts, choice.key_length); break;
      }
    }
    strategy.expected_keys += static_cast<size_t>(std::ceil(way->keys)) * needles.size();
    ++way;
  }
  return strategy;
}

}  // namespace pairwave::search
