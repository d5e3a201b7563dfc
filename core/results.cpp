#include "core/results.hpp"

namespace pairwave {

Need need_for(Fact fact, const Scoring& scoring) {
  const Scheme& scheme = scoring.scheme;
  const auto unless = [](bool implied) { return implied ? Need::score : Need::traceback; };
  switch (fact) {
    case Fact::score: return Need::score;
    case Fact::distance: return unless(scheme.bit_parallel());
    case Fact::extent: return unless(scheme.end_to_end());
    case Fact::counts: return unless(scheme.mode == Mode::lcs);
    case Fact::identity: return unless(scheme.mode == Mode::lcs && scoring.identity != Identity::gap_compressed);
    case Fact::gap_opens: return Need::traceback;
    case Fact::cigar: break;
  }
  return Need::cigar;
}

Alignment Result::implied_alignment() const {
  const Scheme& scheme = scoring().scheme;
  return {.query_end = query_length(),
          .target_end = target_length(),
          .matches = scheme.mode == Mode::lcs ? row_.score : 0,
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
      static_cast<double>(findings_.whole_target_file ? findings_.targets->residues : target_length());
  return scoring().significance.value().evalue(score().value(), query_length() * searched);
}

double Result::bit_score() const { return scoring().significance.value().bits(score().value()); }

}  // namespace pairwave
