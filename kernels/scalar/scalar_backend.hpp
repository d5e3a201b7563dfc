#pragma once

#include "kernels/backend/backend.hpp"
#include "kernels/scalar/scalar.hpp"

namespace pairwave {

/// The scalar path behind the interface of a device.
class ScalarBackend : public Backend {
 public:
  explicit ScalarBackend(const Scheme& scheme, std::stop_token stop = {}) : scheme_(scheme), stop_(std::move(stop)) {}

  bool score(const Rectangle& rectangle, const Selection& selection, size_t limit, Hits& hits) override {
    for (const uint32_t query : rectangle.queries) {
      for (uint32_t target = rectangle.first_target; target < rectangle.last_target; ++target) {
        if (!in_shape(rectangle.shape, query, target)) continue;
        const int score = score_of(rectangle.sides, selection, {query, target, 0});
        if (score != kRejected) hits.push_back({query, target, score});
        if (hits.size() > limit) return false;
      }
    }
    return true;
  }

  void score(const List& list, const Selection& selection) override {
    for (Hit& hit : list.hits) {
      const int score = score_of(list.sides, selection, hit);
      hit.score = score >= hit.score ? score : kRejected;
    }
  }

  void align(const List& list, const Selection& selection, bool cigars, Alignments& alignments) override {
    for (const Hit& hit : list.hits) {
      const scalar::Answer answer = scalar::compare(scheme_, pair_of(list.sides, hit), selection, true, stop_);
      alignments.list.push_back(answer.score == kRejected ? Alignment{.selected = false} : answer.alignment.value());
      alignments.list.back().first_run = alignments.runs.size();
      if (cigars) alignments.runs.insert(alignments.runs.end(), answer.cigar.begin(), answer.cigar.end());
    }
  }

  [[nodiscard]] Activity activity() const override { return {.kernels = {"scalar"}}; }

 private:
  static Pair pair_of(const Sides& sides, const Hit& hit) {
    return {sides.queries->symbols(hit.query), sides.targets->symbols(hit.target), sides.queries->length(hit.query),
            sides.targets->length(hit.target), kRejected};
  }

  [[nodiscard]] int score_of(const Sides& sides, const Selection& selection, const Hit& hit) const {
    const Pair pair = pair_of(sides, hit);
    const int score = scalar::compare(scheme_, pair, selection, false, stop_).score;
    return selection.keeps_score(pair.m, pair.n, score) ? score : kRejected;
  }

  Scheme scheme_;
  std::stop_token stop_;
};

}  // namespace pairwave
