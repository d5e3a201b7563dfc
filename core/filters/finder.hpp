#pragma once

#include <optional>
#include <unordered_map>

#include "core/filters/edit_limit.hpp"
#include "core/filters/index.hpp"
#include "core/filters/lead.hpp"
#include "core/sequences/records.hpp"
#include "kernels/backend/backend.hpp"

namespace pairwave {

/// What a pair must do to get among a query's top pairs.
struct Bar {
  float rank;
  std::optional<float> higher_rank;  ///< The next one that a pair can have, if that is known.
  uint32_t ties_end;                 ///< From this target on, a pair must have a higher rank.
};

/// The candidates of a query of length m that could clear the bar.
Reach reach_of(const EditLimit& limit, int m, int piece_length, const Bar& bar);

/// Lists the candidates of one query after another, in all views. Each thread needs its own.
class Finder {
 public:
  Finder(const EditLimit& limit, const Scoring& scoring, const Records& targets)
      : limit_(limit), views_(scoring.views), targets_(targets) {}

  struct Query {
    const Records& records;
    uint32_t index;
    Shape shape;
    std::optional<Bar> bar = std::nullopt;
    size_t enough = SIZE_MAX;             ///< The list may end after so many of the closest candidates.
    TargetRange group = {0, UINT32_MAX};  ///< It meets no other targets.
  };

  struct Found {
    std::vector<Candidate>& candidates;
    std::optional<Candidate> first_unlisted;  ///< No target that is left out comes before it. Absent if none is.
    size_t affordable;                        ///< With more candidates, scoring all of the query's pairs is cheaper.
    size_t examined = 0;  ///< The index gave this many, before those with too many edits were dropped.

    [[nodiscard]] bool pays() const { return !first_unlisted && candidates.size() <= affordable; }
    /// A contest scores several candidates for each place in the top.
    [[nodiscard]] bool affords_top(size_t top) const {
      return std::min(4 * top, candidates.size()) <= std::max<size_t>(affordable, 16);
    }
    /// Whether close targets are likely to set a bar that rules most of the others out.
    [[nodiscard]] bool promises_top(size_t top) const;
  };

  using Use = std::function<void(size_t place, const Found&)>;

  /// Calls use() for each query in turn. `range` is that of the index.
  void find(const Index& index, TargetRange range, std::span<const Query> queries, const Use& use);

  [[nodiscard]] Lead lead_of(const Records& queries, uint32_t query, const Candidate& candidate) const;

 private:
  /// What scoring all of the query's pairs would cost.
  [[nodiscard]] double row_cost(TargetRange range, const Query& query) const;
  Reach wanted_by(const Query& query);
  /// Takes the candidates and the reaches of all views.
  Found conclude(const Index& index, TargetRange range, const Query& query, Reach wanted);
  void keep_closest_views();

  const EditLimit& limit_;
  std::span<const View> views_;
  const Records& targets_;
  Index::Workspace workspace_;
  std::vector<Index::Query> asked_;
  std::vector<Candidate> candidates_;
  std::array<Reach, View::kMostPerScoring> reaches_;
  int piece_length_ = 1;  ///< Of the index that was asked last.
  std::unordered_map<int, int> edits_by_length_;
};

/// Those of the targets that a query can meet.
inline TargetRange targets_of(uint32_t query, Shape shape, TargetRange range) {
  const uint32_t first = shape == Shape::later ? query + 1 : (shape == Shape::later_and_self ? query : 0);
  return {std::max(range.first, first), range.last};
}

}  // namespace pairwave
