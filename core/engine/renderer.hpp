#pragma once

#include <functional>
#include <unordered_map>

#include "core/engine/batch.hpp"
#include "core/engine/criteria.hpp"
#include "core/output/format.hpp"

namespace pairwave {

struct Rendering {
  const Format* format = nullptr;
  bool keep_unmatched = false;
  bool square = false;  ///< Only values count as rows, not the line of a query without any.
  bool mark_queries = false;
  int64_t (*key)(const Result&) = nullptr;  ///< For the distribution, if one is wanted.
};

/// The output of some consecutive queries. One thread makes it, on cache lines of its own.
struct alignas(64) Passage {
  Text text;
  std::vector<size_t> ends;  ///< Of each query's text, if shards must be told apart.
  uint64_t rows = 0;
  std::unordered_map<int64_t, uint64_t> counts;  ///< Of the main column's values.
};

/// Turns rows into text on all cores. A few small passages are used in turn, so the text stays in the cache.
class Renderer {
 public:
  using Write = std::function<void(const Passage&)>;

  Renderer(const Criteria& criteria, const Rendering& rendering);

  /// Drops the rows that alignments rule out, and hands the text of the rest to write(), in order.
  void render(Batch& batch, const Write& write);

 private:
  /// Takes a passage's worth of slots off the front.
  [[nodiscard]] std::span<QuerySlot> take_slots(const Batch& batch, std::span<QuerySlot>& slots) const;
  void fill(Batch& batch, std::span<QuerySlot> slots, Passage& passage) const;
  void add(const QueryRows& query, Passage& passage) const;

  const Criteria& criteria_;
  Rendering rendering_;
  std::vector<Passage> passages_;
};

}  // namespace pairwave
