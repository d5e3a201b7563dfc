#pragma once

#include "core/engine/selector.hpp"
#include "core/filters/lead_source.hpp"

namespace pairwave::search {

/// The scores that local hits must reach.
class HitFloors final : public Floors {
 public:
  /// The selector has the other thresholds. Without `raised`, they do not raise any floor.
  HitFloors(const Scoring& scoring, const Records& patterns, const Criteria& criteria, const Selector& selector,
            bool raised);

  /// By the limits on the score and on E-values.
  [[nodiscard]] int of_hit(uint32_t pattern, int record_length) const;
  /// Whether a perfect hit passes whatever its score.
  [[nodiscard]] bool spares_perfect_hits() const { return !perfect_scores_.empty(); }

  [[nodiscard]] int in(const SearchedText& text, uint32_t pattern) const override;
  [[nodiscard]] int lowest(std::span<const SearchedText> texts, std::span<const uint32_t> patterns) const override;

 private:
  /// Lowers a floor for a perfect hit, and raises it to what the other thresholds imply.
  [[nodiscard]] int adjusted(int floor, uint32_t pattern) const;

  const Scoring& scoring_;
  const Records& patterns_;
  std::optional<double> max_evalue_;
  Database database_;
  int min_score_;
  Selection implied_;
  std::vector<int> perfect_scores_;  ///< The least that a perfect hit of each pattern scores.
};

}  // namespace pairwave::search
