#pragma once

#include <functional>
#include <unordered_map>

#include "core/output/format.hpp"

namespace pairwave {

struct Rendering {
  bool keep_unmatched = false;
  bool square = false;  ///< Only values count as rows, not the line of a query without any.
  bool mark_queries = false;
  int64_t (*key)(const Result&) = nullptr;  ///< For the distribution, if one is wanted.
};

/// The output of some consecutive pairs. One thread makes it, on cache lines of its own.
struct alignas(64) Passage {
  Text text;
  std::vector<size_t> ends;  ///< Of each query's text that ends in the passage, if queries are marked.
  uint64_t rows = 0;
  std::unordered_map<int64_t, uint64_t> counts;  ///< Of the main column's values.
};

/// Turns results into a format's bytes on all threads. A few small passages are used in turn, so the bytes stay in the
/// cache, and take little memory however long names and alignments are.
class Renderer {
 public:
  using Write = std::function<void(const Passage&)>;

  Renderer(Format& format, const Rendering& rendering, int threads);

  /// Hands the passages to write(), in order.
  void render(const Results& results, const Write& write);

 private:
  /// A place between two pairs of a batch.
  struct Place {
    size_t slot = 0;
    size_t pair = 0;  ///< Counted from the slot's first.

    auto operator<=>(const Place&) const = default;
  };
  struct Share {
    Place next;
    Place end;
    Passage* passage = nullptr;
  };

  /// Where a passage of the usual size ends, by an estimate.
  [[nodiscard]] Place end_of_passage(const Results& results, Place start) const;
  /// Fills the passage from the share's next pair on. It stops early if the estimate was far too low.
  void fill(const Results& results, Share& share) const;
  void add(const SlotResults& query, Passage& passage) const;
  void add_rows(const SlotResults& query, Passage& passage) const;

  Format& format_;
  Format::HasRow* row_filter_ = format_.row_filter();
  Rendering rendering_;
  std::vector<Passage> passages_;
};

}  // namespace pairwave
