// What the engine asks of a device.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "kernels/model/selection.hpp"
#include "kernels/model/sequence_set.hpp"
#include "kernels/model/span.hpp"
#include "kernels/support/buffer.hpp"

namespace pairwave {

/// A pair, given by the indices of its sequences in their sets, with its score.
struct Hit {
  uint32_t query;
  uint32_t target;
  int score;
};
using Hits = Buffer<Hit>;

/// Which targets a query meets, if both come from one set: all of them, those after it, those and itself, or all but
/// itself.
enum class Shape : uint8_t { full, later, later_and_self, others };

PAIRWAVE_PORTABLE bool in_shape(Shape shape, uint32_t query, uint32_t target) {
  switch (shape) {
    case Shape::later: return target > query;
    case Shape::later_and_self: return target >= query;
    case Shape::others: return target != query;
    case Shape::full: break;
  }
  return true;
}

/// The two sets into which pairs point.
struct Sides {
  const SequenceSet* queries = nullptr;
  const SequenceSet* targets = nullptr;
  bool minus_strand = false;  ///< The queries are reverse complements.
};

/// Pairs that are listed one by one.
struct List {
  Sides sides;
  std::span<Hit> hits;
  /// One for each hit, or none. A window is a part of the sequence that is searched (see windows.hpp), and holds the
  /// pair's alignment if the pair passes. An empty one stands for the whole sequence.
  std::span<Span> windows;

  [[nodiscard]] Span window(size_t k) const { return windows.empty() ? Span() : windows[k]; }
  [[nodiscard]] List part(size_t first, size_t count) const {
    return {sides, hits.subspan(first, count), windows.empty() ? windows : windows.subspan(first, count)};
  }
};

/// Some queries against a range of targets. Its pairs are never listed, because a device can score them faster than the
/// host could write them down.
struct Rectangle {
  Sides sides;
  std::span<const uint32_t> queries;
  uint32_t first_target = 0;
  uint32_t last_target = 0;
  Shape shape = Shape::full;
  /// 4 or 8 allows scores that are too high, from blocks of so many cells (see relaxed-inl.h), which may differ between
  /// devices. It is for a scheme that can_relax(), and a selection without a top.
  int relaxed_block = 0;
};

struct Alignments {
  std::vector<Alignment> list;
  Buffer<Run> runs;

  void clear() {
    list.clear();
    runs.clear();
  }
  [[nodiscard]] std::span<const Run> cigar(const Alignment& alignment) const {
    return {runs.data() + alignment.first_run, static_cast<size_t>(alignment.run_count)};
  }
};

/// When kernels ran, in seconds on a clock that the backends of one device share.
struct Interval {
  double start = 0;
  double end = 0;
};

struct Activity {
  std::set<std::string> kernels;
  std::vector<Interval> busy;
  bool on_gpu = false;  ///< Some of the work was done there.
};

/// Computes for one scoring scheme. Every backend gives the same answers. Each call returns when its work is done.
/// Once the stop token that a backend was made with is stopped, score() and align() throw Cancelled, also in mid-call.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  /// Appends, in any order, the pairs whose score passes. Gives up, and returns false, if more than `limit` do.
  virtual bool score(const Rectangle& rectangle, const Selection& selection, size_t limit, Hits& hits) = 0;

  /// Sets each pair's score, or kRejected if it does not pass. The score that a pair comes with is a floor of its own.
  /// It may narrow the windows, so that align() need not search a long sequence again.
  virtual void score(const List& list, const Selection& selection) = 0;

  /// Appends an alignment for each scored pair and, with `cigars`, the runs of those that are selected. A pair that
  /// fails Scheme::can_align() gets an empty one, which is not selected.
  virtual void align(const List& list, const Selection& selection, bool cigars, Alignments& alignments) = 0;

  /// Does what score() and then align() of the pairs that pass would do, if the device can save a pass that way.
  /// Otherwise it does nothing, and returns false.
  virtual bool try_score_and_align(const List& /*list*/, const Selection& /*selection*/, bool /*cigars*/,
                                   Alignments& /*alignments*/) {
    return false;
  }
  /// Whether a rectangle, all of whose pairs will be aligned, is better listed for try_score_and_align().
  virtual bool prefers_one_pass(const Rectangle& /*rectangle*/) { return false; }

  [[nodiscard]] virtual Activity activity() const = 0;
};

}  // namespace pairwave
