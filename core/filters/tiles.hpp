#pragma once

#include "core/filters/lead_source.hpp"

namespace pairwave {

/// Pieces of some texts, as the targets of a rectangle. They overlap, so that whatever is sought lies wholly in one.
class Tiles {
 public:
  struct Origin {
    uint32_t text;
    Span span;
  };

  /// Calls use(tiles) for one portion of the texts after another. A tile is longer than its overlap.
  template <class Use>
  static void cover(std::span<const SearchedText> texts, int64_t length, int64_t overlap, Use use) {
    constexpr size_t kLettersAtOnce = size_t{1} << 24;
    Tiles tiles;
    for (uint32_t text = 0; text < texts.size(); ++text) {
      for (Span span; span.last < texts[text].size();) {
        span.first = static_cast<int>(std::max<int64_t>(0, span.last - overlap));
        span.last = static_cast<int>(std::min<int64_t>(texts[text].size(), span.first + length));
        tiles.set_.add(texts[text].letters.subspan(span.first, span.size()), span.size());
        tiles.origins_.push_back({text, span});
        if (tiles.set_.bytes().size() >= kLettersAtOnce) use(std::exchange(tiles, {}));
      }
    }
    if (tiles.set_.size() > 0) use(tiles);
  }

  [[nodiscard]] const SequenceSet& set() const { return set_; }
  [[nodiscard]] const Origin& origin(uint32_t tile) const { return origins_[tile]; }

  /// The pairs of these queries with the tiles that reach the floor.
  [[nodiscard]] Hits hits(const LeadSource::OnDevice& on_device, const Scheme& scheme, const SequenceSet& set,
                          std::span<const uint32_t> queries, int floor, int relaxed_block = 0) const {
    Hits hits;
    const Selection selection(scheme, {.min_score = Fraction{floor}});
    on_device([&](Backend& backend) {
      backend.score({{&set, &set_}, queries, 0, set_.size(), Shape::full, relaxed_block}, selection, SIZE_MAX, hits);
    });
    return hits;
  }

 private:
  SequenceSet set_;
  std::vector<Origin> origins_;
};

}  // namespace pairwave
