// What comparing gives, as the output formats see it.
#pragma once

#include "core/input/records.hpp"
#include "core/scoring/scoring.hpp"
#include "kernels/backend.hpp"

namespace pairwave {

/// How much work a pair takes, from least to most.
enum class Need : uint8_t { score, traceback, cigar };

/// What a column or a threshold reads.
enum class Fact : uint8_t { score, distance, extent, counts, identity, gap_opens, cigar };

/// Some facts follow from the score alone, in some modes.
Need need_for(Fact fact, const Scoring& scoring);

struct Row {
  uint32_t query;
  uint32_t target;
  int score;
  uint32_t alignment : 31;  ///< An index into the batch's alignments, if it has any.
  uint32_t reverse : 1;
};

/// What the rows of a batch refer to.
struct Findings {
  const Scoring* scoring = nullptr;
  const Records* queries = nullptr;
  const Records* targets = nullptr;
  bool whole_target_file = false;  ///< An E-value counts every target, not only the row's.
  bool traced = false;
  Alignments alignments;
};

/// One row, with everything that can be said about it.
class Result {
 public:
  Result(const Findings& findings, const Row& row) : findings_(findings), row_(row) {}

  [[nodiscard]] const Scoring& scoring() const { return *findings_.scoring; }
  [[nodiscard]] std::string_view query() const { return findings_.queries->names[row_.query]; }
  [[nodiscard]] std::string_view target() const { return findings_.targets->names[row_.target]; }
  [[nodiscard]] int query_length() const { return findings_.queries->length(row_.query); }
  [[nodiscard]] int target_length() const { return findings_.targets->length(row_.target); }
  [[nodiscard]] bool reverse() const { return row_.reverse != 0; }
  [[nodiscard]] char strand() const { return reverse() ? '-' : '+'; }
  /// The query as it was aligned: reverse-complemented on the minus strand.
  [[nodiscard]] const uint8_t* query_symbols() const {
    return findings_.queries->strand(reverse()).symbols(row_.query);
  }
  [[nodiscard]] const uint8_t* target_symbols() const { return findings_.targets->sequences.symbols(row_.target); }

  [[nodiscard]] Fraction score() const { return {row_.score, scoring().unit}; }
  [[nodiscard]] int64_t score_rounded_down() const { return row_.score >> (scoring().unit - 1); }
  [[nodiscard]] Fraction similarity() const {
    return similarity_of(scoring().scheme.mode, scoring().scheme.free_query, scoring().scheme.free_target,
                         query_length(), target_length(), row_.score);
  }
  [[nodiscard]] int64_t distance() const {
    if (!scoring().scheme.bit_parallel()) return alignment().distance();
    return distance_of(scoring().scheme.mode, query_length(), target_length(), row_.score);
  }

  /// Along query_symbols(). Without a traceback, only the facts for which need_for() asks none are right.
  [[nodiscard]] Alignment alignment() const {
    return findings_.traced ? findings_.alignments.list[row_.alignment] : implied_alignment();
  }
  [[nodiscard]] std::span<const Run> cigar() const { return findings_.alignments.cigar(alignment()); }
  /// The aligned part of the query as it was given.
  [[nodiscard]] int query_start() const;
  [[nodiscard]] int query_end() const;
  [[nodiscard]] Fraction identity() const {
    return identity_of(alignment(), query_length(), target_length(), scoring().identity);
  }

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

  const Findings& findings_;
  const Row& row_;
};

/// The rows of one query, in output order. In `pairs`, each pair is a query of its own.
struct QueryRows {
  const Findings& findings;
  uint32_t query;
  std::span<const Row> rows;

  [[nodiscard]] std::string_view name() const { return findings.queries->names[query]; }
  [[nodiscard]] int length() const { return findings.queries->length(query); }
};

}  // namespace pairwave
