// What the engine gives to a consumer.
#pragma once

#include <memory>

#include "core/scoring/scoring.hpp"
#include "core/sequences/records.hpp"
#include "kernels/backend/backend.hpp"
#include "pairwave/engine.hpp"

namespace pairwave {

/// Something that a consumer or a threshold reads about a pair. A fact of its records needs no comparison at all.
enum class Fact : uint8_t { records, score, distance, extent, counts, identity, gap_opens, positives, cigar };

/// The least work that gives the fact. In some modes, the score alone implies a few of them.
Detail detail_for(Fact fact, const Scoring& scoring);

/// A located hit: a pair in one view, by the indices of its records in the batch. One that is delivered with the score
/// kRejected is not comparable.
struct ScoredPair {
  static constexpr uint32_t kMostPlaces = (1 << 27) - 1;

  uint32_t query;
  uint32_t target;
  int score;
  uint32_t view : 3;
  uint32_t proven : 1;  ///< It is known to pass every threshold, and the mask.
  uint32_t traced : 1;
  /// Where it lies: its number, from 1, among the batch's alignments if it is traced, and otherwise among its windows.
  /// It is zero for the whole pair.
  uint32_t place : 27;
};
static_assert(sizeof(ScoredPair) == 16);

/// What the hits of a slot have in common.
enum class Layout : uint8_t {
  by_query,   ///< Their query. The slots are a rectangle's rows.
  by_pair,    ///< Their query and their target, so there is at most one.
  by_target,  ///< A stretch of their target. A long target has several slots.
};

/// Some consecutive rows of the output.
struct Slot {
  uint32_t query = 0;  ///< The layout says which of these two is in use.
  uint32_t target = 0;
  size_t begin = 0;
  size_t end = 0;
  // These two are set with Detail::cigar, and not by target.
  uint32_t best = 0;  ///< The first of its pairs with the highest score, counted from `begin`.
  bool tied = false;  ///< Another of its pairs that passes has that score too. See Request::ties.
  // These two are set only by target.
  bool continued = false;     ///< The next slot goes on where this one ends, in the same shard.
  bool follows_hits = false;  ///< A slot that this one continues had hits.
};

/// Some consecutive slots, with their hits.
struct Results {
  const Scoring* scoring = nullptr;
  const Records* queries = nullptr;
  const Records* targets = nullptr;
  Numbering query_numbering;
  Numbering target_numbering;
  std::optional<Database> database;  ///< What an E-value counts. Without it, that is only the pair's own target.
  Layout layout = Layout::by_query;
  std::string_view sample;  ///< Of the targets, in a search.
  Alignments alignments;
  std::vector<Span> windows;  ///< They lead a traceback to the part of a long target that scoring has found.

  std::span<Slot> slots;  ///< In order, and also those without a hit.
  Buffer<ScoredPair> pairs;

  uint64_t pairs_compared = 0;     ///< Since the comparison began.
  std::optional<double> progress;  ///< The share of the comparison that is done.

  [[nodiscard]] Compared sequences() const { return {*scoring, *queries, *targets}; }
  /// The side of the record that a slot without hits stands for.
  [[nodiscard]] Side lone_side() const { return layout == Layout::by_target ? Side::target : Side::query; }
  [[nodiscard]] Sides sides(uint32_t view) const {
    const auto [query, target] = scoring->views[view];
    return {&queries->read_as(query), &targets->read_as(target), query.reverse};
  }
  /// Gives a hit its alignment, whose CIGAR is copied.
  void add_alignment(ScoredPair& pair, Alignment alignment, std::span<const Run> cigar);
  void drop_places() {
    alignments.clear();
    windows.clear();
  }
  [[nodiscard]] std::span<ScoredPair> pairs_of(const Slot& slot) {
    return {pairs.data() + slot.begin, pairs.data() + slot.end};
  }
  [[nodiscard]] std::span<const ScoredPair> pairs_of(const Slot& slot) const {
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
  [[nodiscard]] std::string_view sample() const { return results_.sample; }
  /// By its place in Fields.
  [[nodiscard]] std::string_view field(Side side, size_t place) const {
    return side == Side::query ? results_.queries->fields[place][pair_.query]
                               : results_.targets->fields[place][pair_.target];
  }
  /// These two need records that have their headers.
  [[nodiscard]] std::string_view query_header() const { return results_.queries->headers[pair_.query]; }
  [[nodiscard]] std::string_view target_header() const { return results_.targets->headers[pair_.target]; }
  [[nodiscard]] int query_length() const { return results_.queries->length(pair_.query); }
  [[nodiscard]] int target_length() const { return results_.targets->length(pair_.target); }
  /// These two are for a record and its representative. Clusters are numbered from zero.
  [[nodiscard]] uint32_t cluster() const { return pair_.target; }
  [[nodiscard]] const Membership& membership() const { return results_.queries->memberships[pair_.query]; }
  [[nodiscard]] const View& view() const { return scoring().views[pair_.view]; }
  [[nodiscard]] bool reverse() const { return view().is_minus_strand(); }
  [[nodiscard]] char strand() const { return reverse() ? '-' : '+'; }
  [[nodiscard]] const uint8_t* forward_query_symbols() const {
    return results_.queries->sequences.symbols(pair_.query);
  }
  [[nodiscard]] const uint8_t* forward_target_symbols() const {
    return results_.targets->sequences.symbols(pair_.target);
  }
  /// These four are as the view reads the query and the target.
  [[nodiscard]] int rows() const { return results_.queries->read_as(view().query).length(pair_.query); }
  [[nodiscard]] int columns() const { return results_.targets->read_as(view().target).length(pair_.target); }
  [[nodiscard]] const uint8_t* query_symbols() const {
    return results_.queries->read_as(view().query).symbols(pair_.query);
  }
  [[nodiscard]] const uint8_t* target_symbols() const {
    return results_.targets->read_as(view().target).symbols(pair_.target);
  }

  /// If not, only the facts of its records hold.
  [[nodiscard]] bool comparable() const { return pair_.score != kRejected; }
  [[nodiscard]] Fraction score() const { return {pair_.score, scoring().unit}; }
  [[nodiscard]] int64_t score_rounded_down() const { return pair_.score >> (scoring().unit - 1); }
  [[nodiscard]] Fraction similarity() const {
    return similarity_of(scoring().scheme.mode, scoring().scheme.free_query.any(), scoring().scheme.free_target.any(),
                         query_length(), target_length(), pair_.score);
  }
  [[nodiscard]] int64_t distance() const {
    if (!scoring().scheme.unit_costs()) return alignment().distance();
    return distance_of(scoring().scheme.mode, query_length(), target_length(), pair_.score);
  }

  /// Along the readings. Without a traceback, only the facts for which detail_for() asks none are right.
  [[nodiscard]] Alignment alignment() const {
    return pair_.traced != 0 ? results_.alignments.list[pair_.place - 1] : implied_alignment();
  }
  /// Whether it places any letter of the query on the target.
  [[nodiscard]] bool is_mapped() const { return comparable() && alignment().pairs_letters(); }
  [[nodiscard]] std::span<const Run> cigar() const { return results_.alignments.cigar(alignment()); }
  /// The aligned parts of the records as they were given.
  [[nodiscard]] Span query_span() const;
  [[nodiscard]] Span target_span() const;
  [[nodiscard]] Fraction identity() const {
    const Alignment a = alignment();
    return identity_of(a, rows(), std::max(columns() / view().target.copies, a.target_end - a.target_start),
                       scoring().identity);
  }
  [[nodiscard]] Fraction query_coverage() const { return Fraction::of(query_span().size(), query_length()); }
  [[nodiscard]] Fraction target_coverage() const {
    return Fraction::of(std::min(target_span().size(), target_length()), target_length());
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
