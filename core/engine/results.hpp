// What the engine gives to a consumer.
#pragma once

#include <memory>

#include "core/engine/records.hpp"
#include "core/scoring/scoring.hpp"
#include "kernels/backend.hpp"
#include "pairwave/engine.hpp"

namespace pairwave {

/// Something that a consumer or a threshold reads about a pair. A fact of its records needs no comparison at all.
enum class Fact : uint8_t { records, score, distance, extent, counts, identity, gap_opens, positives, cigar };

/// The least work that gives the fact. In some modes, the score alone implies a few of them.
Detail detail_for(Fact fact, const Scoring& scoring);

/// A pair on its better strand, by the indices of its records in the batch. A pair that is delivered with the score
/// kRejected is not comparable.
struct ScoredPair {
  static constexpr uint32_t kMostAlignments = (1 << 28) - 1;

  uint32_t query;
  uint32_t target;
  int score;
  uint32_t alignment : 28;  ///< Its number among the batch's alignments, from 1, or 0 while it has none.
  uint32_t view : 3;        ///< 1 for the minus strand.
  uint32_t proven : 1;      ///< It is known to pass every threshold, and the mask.
};

/// A pair that is worth scoring.
struct Lead {
  uint32_t query;
  uint32_t target;
  int ceiling = kUnknown;    ///< No strand scores higher.
  int runner_up = kUnknown;  ///< No strand but the favourite scores higher.
  uint8_t view = 0;          ///< The favourite.
  bool has_rival = true;     ///< Another strand may pass the thresholds too.
};

/// A query of a batch, and where its selected pairs are. Where pairs are listed, each has a slot of its own.
struct QuerySlot {
  uint32_t query = 0;
  uint32_t target = 0;  ///< For a listed pair.
  size_t begin = 0;
  size_t end = 0;
  // These two are set with Detail::cigar.
  uint32_t best = 0;  ///< The first of its pairs with the highest score, counted from `begin`.
  bool tied = false;  ///< Another of its pairs that passes has that score too. See Request::ties.
  // In a search, a slot is for a stretch of `target` instead, and holds its sites. A long target has several.
  bool continued = false;      ///< The next slot goes on where this one ends, in the same shard.
  bool follows_sites = false;  ///< A slot that this one continues had sites.
};

/// Turns an index in a batch's records into the place of that record in its source.
struct Numbering {
  uint64_t first = 0;
  uint64_t step = 1;

  uint64_t operator()(const Records& records, uint32_t index) const {
    return records.places.empty() ? first + index * step : records.places[index];
  }
};

/// The results of some consecutive queries.
struct Results {
  const Scoring* scoring = nullptr;
  const Records* queries = nullptr;
  const Records* targets = nullptr;
  Numbering query_numbering;
  Numbering target_numbering;
  std::optional<Database> database;  ///< What an E-value counts. Without it, that is only the pair's own target.
  bool lists_sites = false;          ///< The slots are for targets, not for queries.
  Alignments alignments;
  std::shared_ptr<BestWindows> best_windows;  ///< Null unless the pairs will be traced.

  std::span<QuerySlot> slots;  ///< In order. A query has its slot even if none of its pairs is selected.
  Buffer<ScoredPair> pairs;

  uint64_t pairs_compared = 0;     ///< Since the comparison began.
  std::optional<double> progress;  ///< The share of the comparison that is done.

  [[nodiscard]] Sides sides(uint32_t strand) const {
    return {&queries->strand(strand == 1), &targets->sequences, strand == 1, best_windows.get()};
  }
  [[nodiscard]] std::span<ScoredPair> pairs_of(const QuerySlot& slot) {
    return {pairs.data() + slot.begin, pairs.data() + slot.end};
  }
  [[nodiscard]] std::span<const ScoredPair> pairs_of(const QuerySlot& slot) const {
    return {pairs.data() + slot.begin, pairs.data() + slot.end};
  }
};

/// One pair, with everything that can be said about it.
class Result {
 public:
  Result(const Results& results, const ScoredPair& pair) : results_(results), pair_(pair) {}

  [[nodiscard]] const Scoring& scoring() const { return *results_.scoring; }
  [[nodiscard]] uint64_t query_index() const { return results_.query_numbering(*results_.queries, pair_.query); }
  [[nodiscard]] uint64_t target_index() const { return results_.target_numbering(*results_.targets, pair_.target); }
  [[nodiscard]] std::string_view query() const { return results_.queries->names[pair_.query]; }
  [[nodiscard]] std::string_view target() const { return results_.targets->names[pair_.target]; }
  /// These two need records that have their headers.
  [[nodiscard]] std::string_view query_header() const { return results_.queries->headers[pair_.query]; }
  [[nodiscard]] std::string_view target_header() const { return results_.targets->headers[pair_.target]; }
  [[nodiscard]] int query_length() const { return results_.queries->length(pair_.query); }
  [[nodiscard]] int target_length() const { return results_.targets->length(pair_.target); }
  /// These two are for a record and its representative. Clusters are numbered from zero.
  [[nodiscard]] uint32_t cluster() const { return pair_.target; }
  [[nodiscard]] const Membership& membership() const { return results_.queries->memberships[pair_.query]; }
  [[nodiscard]] bool reverse() const { return pair_.view != 0; }
  [[nodiscard]] char strand() const { return reverse() ? '-' : '+'; }
  [[nodiscard]] const uint8_t* forward_query_symbols() const {
    return results_.queries->sequences.symbols(pair_.query);
  }
  /// The query as it was aligned: reverse-complemented on the minus strand.
  [[nodiscard]] const uint8_t* query_symbols() const {
    return results_.queries->strand(reverse()).symbols(pair_.query);
  }
  [[nodiscard]] const uint8_t* target_symbols() const { return results_.targets->sequences.symbols(pair_.target); }

  /// If not, only the facts of its records hold.
  [[nodiscard]] bool comparable() const { return pair_.score != kRejected; }
  [[nodiscard]] Fraction score() const { return {pair_.score, scoring().unit}; }
  [[nodiscard]] int64_t score_rounded_down() const { return pair_.score >> (scoring().unit - 1); }
  [[nodiscard]] Fraction similarity() const {
    return similarity_of(scoring().scheme.mode, scoring().scheme.free_query.any(), scoring().scheme.free_target.any(),
                         query_length(), target_length(), pair_.score);
  }
  [[nodiscard]] int64_t distance() const {
    if (!scoring().scheme.bit_parallel()) return alignment().distance();
    return distance_of(scoring().scheme.mode, query_length(), target_length(), pair_.score);
  }

  /// Along query_symbols(). Without a traceback, only the facts for which detail_for() asks none are right.
  [[nodiscard]] Alignment alignment() const {
    return pair_.alignment > 0 ? results_.alignments.list[pair_.alignment - 1] : implied_alignment();
  }
  /// Whether it places any letter of the query on the target.
  [[nodiscard]] bool is_mapped() const { return comparable() && alignment().pairs_letters(); }
  [[nodiscard]] std::span<const Run> cigar() const { return results_.alignments.cigar(alignment()); }
  /// The aligned part of the query as it was given.
  [[nodiscard]] int query_start() const;
  [[nodiscard]] int query_end() const;
  [[nodiscard]] Fraction identity() const {
    return identity_of(alignment(), query_length(), target_length(), scoring().identity);
  }

  /// The pairs of letters that score above zero or, in a mode without scores, the matches.
  [[nodiscard]] int positives() const;

  /// These need the scoring's significance.
  [[nodiscard]] double evalue() const;
  [[nodiscard]] double bit_score() const;

  /// Calls visit(op, i, j) for each column, with the indices of the query's and the target's next symbols.
  template <class Visit>
  void for_each_column(Visit visit) const {
    int i = alignment().query_start;
    int j = alignment().target_start;
    for (const Run run : cigar()) {
      for (int k = 0; k < run.length(); ++k) {
        visit(run.op(), i, j);
        i += run.op() != Op::deletion ? 1 : 0;
        j += run.op() != Op::insertion ? 1 : 0;
      }
    }
  }
  [[nodiscard]] std::string_view query_letter(int i) const { return scoring().alphabet.spell(query_symbols(), i); }
  [[nodiscard]] std::string_view target_letter(int j) const { return scoring().alphabet.spell(target_symbols(), j); }

 private:
  [[nodiscard]] Alignment implied_alignment() const;

  const Results& results_;
  const ScoredPair& pair_;
};

}  // namespace pairwave
