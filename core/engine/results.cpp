#include "core/engine/results.hpp"

namespace pairwave {

Detail detail_for(Fact fact, const Scoring& scoring) {
  const Scheme& scheme = scoring.scheme;
  const auto unless = [](bool implied) { return implied ? Detail::score : Detail::alignment; };
  switch (fact) {
    case Fact::records:
    case Fact::score: return Detail::score;
    case Fact::distance: return unless(scheme.bit_parallel());
    case Fact::extent: return unless(scheme.end_to_end());
    case Fact::counts: return unless(scheme.mode == Mode::lcs);
    case Fact::identity: return unless(scheme.mode == Mode::lcs && scoring.identity != Identity::gap_compressed);
    case Fact::gap_opens: return Detail::alignment;
    case Fact::positives: return scheme.bit_parallel() ? detail_for(Fact::counts, scoring) : Detail::cigar;
    case Fact::cigar: break;
  }
  return Detail::cigar;
}

Alignment Result::implied_alignment() const {
  const Scheme& scheme = scoring().scheme;
  return {.query_end = query_length(),
          .target_end = target_length(),
          .matches = scheme.mode == Mode::lcs ? pair_.score : 0,
          .gap_columns = scheme.bit_parallel() ? static_cast<int>(distance()) : 0};
}

int Result::query_start() const {
  const Alignment a = alignment();
  return reverse() && a.query_end + a.target_end > 0 ? query_length() - a.query_end : a.query_start;
}

int Result::query_end() const {
  const Alignment a = alignment();
  return query_start() + a.query_end - a.query_start;
}

int Result::positives() const {
  if (scoring().scheme.bit_parallel()) return alignment().matches;
  int count = 0;
  for_each_column([&](Op op, int i, int j) {
    const bool paired = op == Op::match || op == Op::mismatch;
    count += paired && scoring().scheme.score[query_symbols()[i]][target_symbols()[j]] > 0 ? 1 : 0;
  });
  return count;
}

double Result::evalue() const {
  return scoring().significance.value().evalue(score().value(), query_length(), target_length(),
                                               results_.database.value_or(Database{target_length(), 1}));
}

double Result::bit_score() const { return scoring().significance.value().bits(score().value()); }

}  // namespace pairwave
