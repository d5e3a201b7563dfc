#pragma once

#include <functional>
#include <optional>

#include "kernels/backend/backend.hpp"
#include "kernels/model/windows.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave {

/// The part of a rectangle that suits the fastest kernels, in which many pairs share a sequence. Every row sequence
/// meets every column sequence. A row sequence runs down the rows of its matrices, and a column sequence along the top.
struct Grid {
  Scheme scheme;  ///< If it is swapped, the row sequences are the targets.
  const SequenceSet* row_set = nullptr;
  const SequenceSet* column_set = nullptr;
  std::span<const uint32_t> rows;  ///< Indices in the set, longest first. No sequence is empty.
  std::span<const uint32_t> columns;
  Shape shape = Shape::full;
  int relaxed_block = 0;  ///< As in Rectangle.
};

/// Which rectangles a device takes as grids, and how it cuts the pairs that it searches in windows.
struct GridPolicy {
  bool enabled = true;
  bool many_rows = false;  ///< The device is parallel over row sequences, not column sequences.
  size_t min_parallel = 1;
  size_t min_pairs = 1;
  int max_length = 0;  ///< The side that the device is not parallel over may be longer, if the other is short.
  int max_tokens = 0;  ///< The same for sequences of tokens, which must also be compared from end to end.
  int overlaps_per_window = 6;
};

/// Pairs to trace, and where their alignments go.
struct Traces {
  std::span<const Pair> pairs;
  const Selection* selection = nullptr;
  std::span<Alignment> alignments;
  Buffer<Run>* runs = nullptr;  ///< Null if no CIGAR is wanted.
  /// If there is a place for scores, the pairs have none yet. They are scored, and only those are traced for which that
  /// takes no further pass. The alignments of the others stay without runs.
  std::span<int> scores;
};

/// The work that is the same for every device: it orients matrices, answers trivial pairs, cuts long searches into
/// windows, and divides a rectangle into a grid and a list of the other pairs.
class Dispatcher : public Backend {
 public:
  bool score(const Rectangle& rectangle, const Selection& selection, size_t limit, Hits& hits) final;
  void score(const List& list, const Selection& selection) final;
  void align(const List& list, const Selection& selection, bool cigars, Alignments& alignments) override;
  bool try_score_and_align(const List& list, const Selection& selection, bool cigars, Alignments& alignments) override;
  bool prefers_one_pass(const Rectangle& rectangle) final;

 protected:
  struct Addresses {
    const uint8_t* queries;
    const uint8_t* targets;
  };

  Dispatcher(const Scheme& scheme, const GridPolicy& policy, std::stop_token stop);

  [[nodiscard]] const std::stop_token& stop() const { return stop_; }

  /// The scheme as the kernels for pair lists see it.
  [[nodiscard]] const Scheme& pair_scheme() const { return pair_scheme_; }

  /// Where the device reads the sets' bytes, until the next call.
  virtual Addresses place(const Sides& sides) = 0;
  /// Whether a grid with such pairs is better listed, because they are long and nearly equal. They are in host memory.
  virtual bool are_close(std::span<const Pair> /*sample*/) { return false; }
  /// Whether a pair of these lengths may be traced while it is scored. Only then do Traces come with scores.
  [[nodiscard]] virtual bool traces_while_scoring(int /*m*/, int /*n*/) const { return false; }
  /// Whether such pairs are traced in less time than a grid would take to score them first.
  [[nodiscard]] virtual bool outruns_grid(const Rectangle& /*rectangle*/) const { return false; }
  virtual bool score_grid(const Grid& grid, const Selection& selection, size_t limit, Hits& hits) = 0;
  /// The next two get only pairs of non-empty sequences that can be aligned, and are long enough to reach their
  /// floor.
  virtual void score_pairs(std::span<const Pair> pairs, std::span<int> scores) = 0;
  virtual void trace_pairs(const Traces& traces) = 0;

 private:
  class SortedSide;
  /// The arguments with which a rectangle is scored.
  struct Call {
    const Rectangle& rectangle;
    const Selection& selection;
    size_t limit;
    Hits& hits;
  };
  struct BestWindow {
    int score = kRejected;
    Span window;
  };

  /// A pair to trace that has a window, or is to be cut into some.
  struct Search {
    size_t place;
    Span window;
  };

  /// Gets the pairs that need a kernel, the hits that they stand for, and the place for their scores.
  using ScorePairs = std::function<void(std::span<const Pair>, std::span<Hit* const>, std::span<int>)>;

  void score_with(const ScorePairs& kernel, const List& list, const Selection& selection);
  [[nodiscard]] Windows windows_of(const Pair& pair) const { return {pair_scheme_, pair, policy_.overlaps_per_window}; }
  /// Finds the best part of each pair's window.
  [[nodiscard]] std::vector<BestWindow> search_windows(std::span<const Pair> pairs, std::span<const Span> within);
  void trace_in_windows(const Traces& traces, std::span<const Search> searches);
  [[nodiscard]] Pair orient(const Sides& sides, const Addresses& addresses, const Hit& hit, int floor) const;
  [[nodiscard]] std::vector<Pair> sample_of(const Sides& sides, std::span<const uint32_t> queries,
                                            std::span<const uint32_t> targets) const;
  /// These three score a part of a rectangle: the sequences of one side that its grid cannot take, against those of the
  /// other that it can; a grid, unless that is too small to pay; and pairs that are listed one by one.
  bool score_misfits(const Call& call, SortedSide misfits, SortedSide others, bool of_queries);
  bool score_part(const Call& call, std::span<const uint32_t> queries, std::span<const uint32_t> targets, bool swap);
  bool score_listed(const Call& call, std::span<const uint32_t> queries, std::span<const uint32_t> targets);

  Scheme scheme_;
  Scheme pair_scheme_;
  GridPolicy policy_;
  std::stop_token stop_;
};

}  // namespace pairwave
