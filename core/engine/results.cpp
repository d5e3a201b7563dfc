#include "core/engine/results.hpp"

namespace pairwave {

Detail detail_for(Fact fact, const Scoring& scoring) {
  const Scheme& scheme = scoring.scheme;
  const auto unless = [](bool implied) { return implied ? Detail::score : Detail::alignment; };
  switch (fact) {
    case Fact::records:
    case Fact::score: return Detail::score;
    case Fact::distance: return unless(scheme.unit_costs());
    case Fact::extent: return unless(scheme.end_to_end());
    case Fact::counts: return unless(scheme.mode == Mode::lcs);
    case Fact::identity: return unless(scheme.mode == Mode::lcs && scoring.identity != Identity::gap_compressed);
    case Fact::gap_opens: return Detail::alignment;
    case Fact::positives: return scheme.unit_costs() ? detail_for(Fact::counts, scoring) : Detail::cigar;
    case Fact::cigar: break;
  }
  return Detail::cigar;
}

void Results::add_alignment(ScoredPair& pair, Alignment alignment, std::span<const Run> cigar) {
  alignment.first_run = alignments.runs.size();
  alignments.runs.insert(alignments.runs.end(), cigar.begin(), cigar.end());
  alignments.list.push_back(alignment);
  pair.traced = 1;
  pair.place = alignments.list.size();
}

Alignment Result::implied_alignment() const {
  const Scheme& scheme = scoring().scheme;
  return {.query_end = query_length(),
          .target_end = target_length(),
          .matches = scheme.mode == Mode::lcs ? pair_.score : 0,
          .gap_columns = scheme.unit_costs() ? static_cast<int>(distance()) : 0};
}

Span Result::query_span() const {
  const Alignment a = alignment();
  // An empty alignment is at the start, in every view.
  return a.query_end + a.target_end == 0 ? Span()
                                         : view().query.to_record({a.query_start, a.query_end}, query_length());
}

Span Result::target_span() const {
  const Alignment a = alignment();
  return a.query_end + a.target_end == 0 ? Span()
                                         : view().target.to_record({a.target_start, a.target_end}, target_length());
}

int Result::positives() const {
  if (scoring().scheme.unit_costs()) return alignment().matches;
  int count = 0;
  for_each_column([&](Op op, int i, int j) {
    const bool paired = op == Op::match || op == Op::mismatch;
    count += paired && scoring().scheme.score[query_symbols()[i]][target_symbols()[j]] > 0 ? 1 : 0;
  });
  return count;
}

double Result::evalue() const {
  // In a search, the target is BLAST's query, and the patterns are its database.
  const Side asks = results_.layout == Layout::by_target ? Side::target : Side::query;
  const Side held = asks == Side::query ? Side::target : Side::query;
  const auto length = [&](Side side) { return side == Side::query ? query_length() : target_length(); };
  return scoring().significance.value().evalue(
      score().value(), scoring().counted(asks, length(asks)), scoring().counted(held, length(held)),
      scoring().counted(held, results_.database.value_or(Database{length(held), 1})));
}

double Result::bit_score() const { return scoring().significance.value().bits(score().value()); }

}  // namespace pairwave
