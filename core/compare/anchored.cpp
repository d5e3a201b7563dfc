// A stretch holds both of its anchors whole. By the argument that made them anchors, its own best alignment then runs
// along them, whatever ends are free. Between their middles it is that of the pair, ties included.
#include "core/compare/anchored.hpp"

#include "core/engine/scorer.hpp"

namespace pairwave {
namespace {

/// Joins the alignments of the stretches, each less the matches that its neighbours have.
class Stitcher {
 public:
  explicit Stitcher(const Scheme& scheme) : best_score_(scheme.best_score) {}

  /// `before` and `after` are zero at the pair's ends. Returns false if it does not run along its anchors.
  bool add(const Result& stretch, Span rows, Span columns, int before, int after) {
    const Alignment a = stretch.alignment();
    std::vector<Run> runs(stretch.cigar().begin(), stretch.cigar().end());
    const auto trim = [&](Run& run, int matches) {
      const bool holds = run.op() == Op::match && run.length() > matches;
      if (holds) run = Run(Op::match, run.length() - matches);
      return holds;
    };
    if (runs.empty() || (before > 0 && (a.query_start + a.target_start > 0 || !trim(runs.front(), before))))
      return false;
    if (after > 0 && (a.query_end < rows.size() || a.target_end < columns.size() || !trim(runs.back(), after)))
      return false;

    if (cigar.empty()) {
      whole.query_start = rows.first + a.query_start;
      whole.target_start = columns.first + a.target_start;
    } else {
      runs.front() = Run(Op::match, cigar.back().length() + runs.front().length());
      cigar.pop_back();
    }
    cigar.insert(cigar.end(), runs.begin(), runs.end());
    whole.query_end = rows.first + a.query_end;
    whole.target_end = columns.first + a.target_end;
    whole.matches += a.matches - before - after;
    whole.mismatches += a.mismatches;
    whole.gap_opens += a.gap_opens;
    whole.gap_columns += a.gap_columns;
    whole.run_count = static_cast<int>(cigar.size());
    score += static_cast<int>(stretch.score().top) - (before + after) * best_score_;
    return true;
  }

  Alignment whole = {.selected = true};
  std::vector<Run> cigar;
  int score = 0;

 private:
  int best_score_;
};

}  // namespace

bool suits_anchors(const Scheme& scheme, int query_length) {
  constexpr int kLongQuery = 50'000;
  return query_length >= kLongQuery && scheme.uniform && !scheme.free_query.only_one();
}

ScoredPair align_between_anchors(Results& results, const Lead& lead, const TargetWindow& window, Backend& backend) {
  const ScoredPair rejected = {lead.query, lead.target, kRejected};
  const Sides sides = results.sides(lead.view);
  const std::span<const Anchor> anchors = window.anchors;
  Records queries;
  Records targets;
  std::vector<std::pair<Span, Span>> places;
  std::vector<Lead> leads;
  for (uint32_t k = 0; k <= anchors.size(); ++k) {
    const bool last = k == anchors.size();
    const Span rows = {k > 0 ? anchors[k - 1].rows.first : 0,
                       last ? sides.queries->length(lead.query) : anchors[k].rows.last};
    const Span columns = {k > 0 ? rows.first + anchors[k - 1].diagonal : window.letters.first,
                          last ? window.letters.last : rows.last + anchors[k].diagonal};
    if (columns.last <= columns.first) return rejected;
    queries.sequences.add(symbols_of(*sides.queries, lead.query).subspan(rows.first, rows.size()), rows.size());
    targets.sequences.add(symbols_of(*sides.targets, lead.target).subspan(columns.first, columns.size()),
                          columns.size());
    places.emplace_back(rows, columns);
    // No stretch may lose more than the whole pair.
    leads.push_back(
        {.query = k,
         .target = k,
         .floor = lead.floor - (sides.queries->length(lead.query) - rows.size()) * results.scoring->scheme.best_score});
  }

  Scoring plain = *results.scoring;
  plain.views = {View()};
  Results parts = {.scoring = &plain, .queries = &queries, .targets = &targets};
  std::vector<ScoredPair> stretches(leads.size());
  const Selection any(plain.scheme, {});
  const Scorer scorer(parts, any, backend, Detail::cigar);
  scorer.score(leads, stretches, true);
  if (std::ranges::count(stretches, kRejected, &ScoredPair::score) > 0) return rejected;
  scorer.trace(stretches);

  Stitcher stitcher(plain.scheme);
  for (size_t k = 0; k < stretches.size(); ++k) {
    const int before = k > 0 ? anchors[k - 1].rows.size() / 2 : 0;
    const int after = k < anchors.size() ? anchors[k].rows.size() - anchors[k].rows.size() / 2 : 0;
    if (!stitcher.add({parts, stretches[k]}, places[k].first, places[k].second, before, after)) return rejected;
  }
  if (stitcher.score < lead.floor) return rejected;
  ScoredPair pair = {lead.query, lead.target, stitcher.score, lead.view};
  results.add_alignment(pair, stitcher.whole, stitcher.cigar);
  return pair;
}

}  // namespace pairwave
