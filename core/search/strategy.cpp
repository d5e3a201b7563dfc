#include "core/search/strategy.hpp"

#include <bit>
#include <cmath>
#include <map>

#include "kernels/cpu/sieve.hpp"

namespace pairwave::search {
namespace {

// Rough costs on one core, in nanoseconds.
constexpr double kIndexPerLetter = 2;
constexpr double kIndexPerKey = 80;
constexpr double kSeed = 100;
constexpr double kMark = 150;
constexpr double kSweepPerLetter = 2.5;
constexpr double kHammingPerEnd = 12;
/// A real genome has favourite words, so it gives more seeds than a random text.
constexpr double kSkew = 2;
constexpr int kMostIndexedEdits = 3;

/// For each letter of a needle, how many classes it matches. Needles of one shape cost the same.
using Shape = std::vector<uint16_t>;

struct Way {
  enum class Kind : uint8_t { everywhere, scanned, indexed };

  Kind kind = Kind::everywhere;
  int parts = 0;
  double cost = INFINITY;
  double keys = 0;
};

class Estimator {
 public:
  Estimator(const Patterns& patterns, const Circumstances& circumstances)
      : patterns_(patterns), circumstances_(circumstances), classes_(patterns.scoring()) {}

  [[nodiscard]] const LetterClasses& classes() const { return classes_; }

  [[nodiscard]] Way without_index(const Shape& shape, const ScanCost& scan) const {
    Way best = {.cost = gaps() ? kSweepPerLetter * words(shape) : kHammingPerEnd};
    const bool whole = std::ssize(shape) <= scan.longest_probe;
    const int most_parts = circumstances_.exhaustive ? (whole ? 1 : 0) : patterns_.max_distance() + 1;
    for (int parts = 1; parts <= most_parts; parts += 1 + parts / 4) {
      // A scan always allows gaps.
      const double marks = chance(shape, parts, scan.longest_probe, true);
      const double cost = parts * scan.per_pass / scan.probes_per_pass + marks * (kMark + check_cost(shape));
      if (cost < best.cost) best = {Way::Kind::scanned, parts, cost};
    }
    return best;
  }

  [[nodiscard]] Way with_index(const Shape& shape, int key_length) const {
    Way best;
    for (int edits = 0; edits <= std::min(kMostIndexedEdits, patterns_.max_distance()); ++edits) {
      const int parts = divide_up(patterns_.max_distance() + 1, edits + 1);
      const double seeds = chance(shape, parts, key_length, gaps());
      const double keys = seeds * std::pow(classes_.count, key_length);
      const double cost = kSkew * seeds * (kSeed + check_cost(shape)) + keys * kIndexPerKey / circumstances_.letters;
      const bool fits = keys * patterns_.needles() <= static_cast<double>(circumstances_.max_keys);
      if (fits && cost < best.cost) best = {Way::Kind::indexed, parts, cost, keys};
    }
    return best;
  }

 private:
  [[nodiscard]] bool gaps() const { return patterns_.scoring().scheme.mode == Mode::edit; }
  static double words(const Shape& shape) { return std::ceil(static_cast<double>(shape.size()) / 63); }

  [[nodiscard]] double check_cost(const Shape& shape) const {
    const double letters = static_cast<double>(shape.size()) + 3 * patterns_.max_gaps();
    return gaps() ? kSweepPerLetter * words(shape) * letters : kHammingPerEnd;
  }

  /// How many of the needle's probes occur at a given position of a random text. It is infinite if one always does.
  [[nodiscard]] double chance(const Shape& shape, int parts, int longest, bool with_gaps) const {
    const double variants_per_edit = with_gaps ? 2 * classes_.count - 1 : classes_.count - 1;
    double total = 0;
    for (int part = 0; part < parts; ++part) {
      const ProbeCut cut(static_cast<int>(shape.size()), patterns_.max_distance(), part, parts, longest);
      if (cut.edits >= cut.length) return INFINITY;
      double term = 1;
      for (const double matched : std::span(shape).subspan(cut.offset, cut.length)) term *= matched / classes_.count;
      for (int edits = 0; edits <= cut.edits; ++edits) {
        total += term;
        term *= variants_per_edit * (cut.length - edits) / (edits + 1);
      }
    }
    return total;
  }

  const Patterns& patterns_;
  const Circumstances& circumstances_;
  LetterClasses classes_;
};

/// A way for each shape, given the settings that all must share.
struct Choice {
  int longest_probe = 0;
  int key_length = 0;
  std::vector<Way> ways;
  double cost = INFINITY;
};

using Shapes = std::map<Shape, std::vector<uint32_t>>;

Shapes shapes_of(const Patterns& patterns, const LetterClasses& classes) {
  Shapes shapes;
  Shape shape;
  for (uint32_t needle = 0; needle < patterns.needles(); ++needle) {
    shape.clear();
    for (const uint8_t symbol : patterns.needle(needle)) {
      shape.push_back(std::max(1, std::popcount(classes.of_pattern[symbol])));
    }
    shapes[shape].push_back(needle);
  }
  return shapes;
}

double total_cost(const Shapes& shapes, std::span<const Way> ways, const ScanCost& scan) {
  double cost = 0;
  double probes = 0;
  bool indexes = false;
  const Way* way = ways.data();
  for (const auto& [shape, needles] : shapes) {
    cost += way->cost * static_cast<double>(needles.size());
    if (way->kind == Way::Kind::scanned) probes += way->parts * static_cast<double>(needles.size());
    indexes = indexes || way->kind == Way::Kind::indexed;
    ++way;
  }
  // The lanes that the last pass leaves empty cost as much as the others.
  const double passes = probes / scan.probes_per_pass;
  return cost + (std::ceil(passes) - passes) * scan.per_pass + (indexes ? kIndexPerLetter : 0);
}

Choice cheapest(const Shapes& shapes, const Estimator& estimator, const Circumstances& circumstances) {
  Choice best;
  const int longest_key = circumstances.exhaustive ? 0 : cpu::Sieve::kKeyBits / estimator.classes().bits;
  for (const ScanCost& scan : circumstances.scans) {
    std::vector<Way> plain;
    for (const auto& [shape, needles] : shapes) plain.push_back(estimator.without_index(shape, scan));
    for (int key_length = 0; key_length <= longest_key; ++key_length) {
      std::vector<Way> ways = plain;
      // A few needles would leave most lanes empty, so for them the index has a whole pass to beat.
      for (const double handicap : {0.0, scan.per_pass}) {
        Way* way = ways.data();
        for (auto shape = shapes.begin(); key_length > 0 && shape != shapes.end(); ++shape, ++way) {
          const Way indexed = estimator.with_index(shape->first, key_length);
          if (indexed.cost < way->cost + handicap) *way = indexed;
        }
        const double cost = total_cost(shapes, ways, scan);
        if (cost < best.cost) best = {scan.longest_probe, key_length, ways, cost};
      }
    }
  }
  return best;
}

}  // namespace

Strategy choose_strategy(const Patterns& patterns, const Circumstances& circumstances) {
  const Estimator estimator(patterns, circumstances);
  const Shapes shapes = shapes_of(patterns, estimator.classes());
  const Choice choice = cheapest(shapes, estimator, circumstances);
  Strategy strategy = {.key_length = choice.key_length, .cost = choice.cost};
  const Way* way = choice.ways.data();
  for (const auto& [shape, needles] : shapes) {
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
