#include "core/engine/results.hpp"

namespace pairwave {

Detail detail_for(Fact fact, const Scoring& scoring) {
  const Scheme& scheme = scoring.scheme;
  const auto unless = [](bool implied) { return implied ? Detail::score : Detail::alignment; };
  switch (fact) {
    case Fact::score: return Detail::score;
    case Fact::distance: return unless(scheme.bit_parallel());
    case Fact::extent: return unless(scheme.end_to_end());
    case Fact::counts: return unless(scheme.mode == Mode::lcs);
    case Fact::identity: return unless(scheme.mode == Mode::lcs && scoring.identity != Identity::gap_compressed);
    case Fact::gap_opens: return Detail::alignment;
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

double Result::evalue() const {
  const auto searched =
      static_cast<double>(results_.searches_all_targets ? results_.targets->residues : target_length());
  return scoring().significance.value().evalue(score().value(), query_length() * searched);
}

double Result::bit_score() const { return scoring().significance.value().bits(score().value()); }

}  // namespace pairwave
