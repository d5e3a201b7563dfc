#pragma once

#include <unordered_map>

#include "core/engine/results.hpp"
#include "core/filters/edit_limit.hpp"
#include "core/filters/index.hpp"

namespace pairwave {

/// Rough costs on one core, in nanoseconds. They only choose between methods, so no result depends on them.
namespace cost {
inline constexpr double kKey = 12;  ///< To put it in an index.
inline constexpr double kPosting = 1;
inline double in_rectangle(double m, double n) { return 3 + m * n / 600; }
inline double in_list(double m, double n) { return 80 + m * n / 60; }
/// These two are for a whole GPU. It scores a rectangle in a bit-parallel mode, or waits for the host to list pairs.
inline double in_gpu_rectangle(double m, double n) { return 0.02 + m * n / 100'000; }
inline constexpr double kListedForGpu = 80;
}  // namespace cost

/// Lists the candidates of one query after another, on both strands. Each thread needs its own.
class Finder {
 public:
  Finder(const EditLimit& limit, const Records& targets, uint32_t strands)
      : limit_(limit), targets_(targets), strands_(strands) {}

  struct Query {
    const Records& records;
    uint32_t index;
    Shape shape;
    std::optional<float> rank = std::nullopt;  ///< That a pair must reach, beyond the thresholds.
  };
  struct Found {
    std::vector<Candidate>& candidates;
    /// Absent if the list is complete. Otherwise the targets that it leaves out have at least this many edits.
    std::optional<int> unlisted_edits;
    size_t affordable;    ///< With more candidates than this, scoring all of the query's pairs is cheaper.
    size_t examined = 0;  ///< The index gave this many, before those with too many edits were dropped.

    [[nodiscard]] bool pays() const { return !unlisted_edits && candidates.size() <= affordable; }
    /// A contest scores several candidates for each place in the top.
    [[nodiscard]] bool affords_top(size_t top) const {
      return std::min(4 * top, candidates.size()) <= std::max<size_t>(affordable, 16);
    }
  };

  using Use = std::function<void(size_t place, const Found&)>;

  /// Calls use() for each query in turn. `range` is that of the index.
  void find(const Index& index, TargetRange range, std::span<const Query> queries, const Use& use);
  [[nodiscard]] Lead lead_of(const Records& queries, uint32_t query, const Candidate& candidate) const;

 private:
  /// What scoring all of the query's pairs would cost.
  [[nodiscard]] double row_cost(TargetRange range, const Query& query) const;
  int edits_of(const Query& query);
  /// Takes the candidates of all strands, and the least of their reaches.
  Found conclude(const Index& index, TargetRange range, const Query& query, int edits, int reach);

  const EditLimit& limit_;
  const Records& targets_;
  uint32_t strands_;
  Index::Workspace workspace_;
  std::vector<Index::Query> strands_asked_;
  std::vector<Candidate> candidates_;
  std::unordered_map<int, int> edits_by_length_;
};

/// Those of the targets that a query can meet.
inline TargetRange targets_of(uint32_t query, Shape shape, TargetRange range) {
  const uint32_t first = shape == Shape::later ? query + 1 : (shape == Shape::later_and_self ? query : 0);
  return {std::max(range.first, first), range.last};
}

}  // namespace pairwave
