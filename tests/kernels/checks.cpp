#include "tests/kernels/checks.hpp"

#include <algorithm>
#include <numeric>

#include "tests/kernels/rules.hpp"

namespace pairwave::test {
namespace {

using oracle::Answer;
using oracle::Kind;
using std::to_string;

/// A pair's figures, from the oracle's answer.
struct Facts {
  Facts(const Workload& workload, const Hit& hit)
      : rules(workload.rules()),
        answer(workload.answer(hit.query, hit.target)),
        m(std::ssize(workload.sequence(hit.query))),
        n(std::ssize(workload.sequence(hit.target))) {}

  [[nodiscard]] bool aligned() const { return answer.score != oracle::kNoAlignment; }
  [[nodiscard]] int64_t count(char column) const { return std::ranges::count(answer.columns, column); }
  [[nodiscard]] int64_t distance() const { return std::ssize(answer.columns) - count('='); }
  [[nodiscard]] int64_t query_span() const { return answer.query_end - answer.query_start; }
  [[nodiscard]] int64_t target_span() const { return answer.target_end - answer.target_start; }

  [[nodiscard]] int64_t gap_opens() const {
    std::string runs = answer.columns;
    runs.erase(std::unique(runs.begin(), runs.end()), runs.end());
    return std::ranges::count(runs, 'I') + std::ranges::count(runs, 'D');
  }

  [[nodiscard]] std::pair<int64_t, int64_t> similarity() const {
    int64_t whole = rules.kind == Kind::lcs ? m + n : std::max(m, n);
    if (rules.free_target.any()) whole = m;
    if (rules.free_query.any()) whole = n;
    if (whole == 0) return {1, 1};
    return {whole - distance(), whole};
  }

  [[nodiscard]] int64_t identity_base(Identity identity) const {
    switch (identity) {
      case Identity::columns: return std::ssize(answer.columns);
      case Identity::full: return std::ssize(answer.columns) + m - query_span() + n - target_span();
      case Identity::shorter: return std::min(m, n);
      case Identity::gap_compressed: return count('=') + count('X') + gap_opens();
      case Identity::gap_free: break;
    }
    return count('=') + count('X');
  }

  [[nodiscard]] double rank(const Filter& filter) const {
    const auto [top, bottom] = similarity();
    if (filter.options.top_by != Rank::similarity) return answer.score;
    return static_cast<double>(top) / static_cast<double>(bottom);
  }

  [[nodiscard]] bool passes_by_score(const Filter& filter) const {
    if (!aligned() || !reaches({answer.score, 1}, filter.options.min_score)) return false;
    if (rules.kind == Kind::global || rules.kind == Kind::local) return true;
    return distance() <= filter.options.max_distance.value_or(INT64_MAX) &&
           reaches(similarity(), filter.options.min_similarity);
  }

  [[nodiscard]] bool passes_by_alignment(const Filter& filter) const {
    return aligned() && distance() <= filter.options.max_distance.value_or(INT64_MAX) &&
           reaches({count('='), identity_base(filter.identity)}, filter.options.min_identity) &&
           reaches({query_span(), m}, filter.options.min_query_coverage) &&
           reaches({target_span(), n}, filter.options.min_target_coverage);
  }

  [[nodiscard]] bool passes(const Filter& filter) const {
    return passes_by_score(filter) && passes_by_alignment(filter);
  }

  static bool reaches(std::pair<int64_t, int64_t> ratio, std::optional<Fraction> limit) {
    return !limit || ratio.first * limit->bottom >= limit->top * std::max<int64_t>(ratio.second, 1);
  }

  const oracle::Rules& rules;
  const Answer& answer;
  int64_t m;
  int64_t n;
};

Selection selection_of(const Workload& workload, const Filter& filter) {
  return {scheme_of(workload.rules()), filter.options, filter.identity};
}

std::string complain(const Workload& workload, const Hit& hit, const Filter& filter, const std::string& fault) {
  return "pair " + to_string(hit.query) + ", " + to_string(hit.target) + " (" +
         to_string(workload.sequence(hit.query).size()) + " x " + to_string(workload.sequence(hit.target).size()) +
         ", " + filter.name + "): " + fault;
}

/// A backend may reject, from its score alone, a pair whose alignment would fail.
std::string judge_score(const Facts& facts, const Filter& filter, int score, bool outranked) {
  const int right = facts.answer.score;
  if (score == kRejected) return !outranked && facts.passes(filter) ? "lost, with score " + to_string(right) : "";
  if (score != right) return "score " + to_string(score) + ", not " + to_string(right);
  return facts.passes_by_score(filter) ? "" : "kept, with score " + to_string(right);
}

/// Each query's Kth best rank, where it has that many hits.
std::map<uint32_t, double> kth_ranks(const Workload& workload, std::span<const Hit> pairs, const Filter& filter) {
  const int64_t top = filter.options.top.value_or(0);
  if (top == 0) return {};
  std::map<uint32_t, std::vector<double>> ranks;
  for (const Hit& hit : pairs) {
    const Facts facts(workload, hit);
    if (facts.passes(filter)) ranks[hit.query].push_back(facts.rank(filter));
  }
  std::map<uint32_t, double> kth;
  for (auto& [query, list] : ranks) {
    std::ranges::sort(list, std::greater());
    if (std::ssize(list) >= top) kth[query] = list[top - 1];
  }
  return kth;
}

std::string spell(std::span<const int64_t> figures) {
  std::string text;
  for (const int64_t figure : figures) text += " " + to_string(figure);
  return text;
}

std::string judge_figures(const Facts& facts, const Filter& filter, const Alignment& got) {
  const Answer& answer = facts.answer;
  const std::array<int64_t, 8> theirs = {got.query_start, got.query_end,  got.target_start, got.target_end,
                                         got.matches,     got.mismatches, got.gap_opens,    got.gap_columns};
  const std::array<int64_t, 8> right = {
      answer.query_start, answer.query_end, answer.target_start, answer.target_end,
      facts.count('='),   facts.count('X'), facts.gap_opens(),   facts.count('I') + facts.count('D')};
  if (theirs != right) return "extent and counts" + spell(theirs) + ", not" + spell(right);
  return got.selected == facts.passes_by_alignment(filter) ? "" : "wrongly selected or rejected";
}

std::string judge_cigar(const Workload& workload, const Hit& hit, const Alignments& alignments, const Alignment& got) {
  if (got.run_count > 0 && got.first_run + got.run_count > alignments.runs.size()) return "runs out of range";
  Answer theirs{hit.score, got.query_start, got.query_end, got.target_start, got.target_end};
  for (const Run run : got.run_count > 0 ? alignments.cigar(got) : std::span<const Run>()) {
    if (run.length() == 0 || theirs.columns.ends_with(run.letter())) return "an empty or split run";
    theirs.columns.append(run.length(), run.letter());
  }
  const auto earned = earnings(workload.rules(), workload.sequence(hit.query), workload.sequence(hit.target), theirs);
  if (!earned) return "the CIGAR does not fit the pair";
  if (*earned != hit.score) return "the CIGAR earns " + to_string(*earned) + ", not " + to_string(hit.score);
  const std::string& right = workload.answer(hit.query, hit.target).columns;
  if (theirs.columns == right) return "";
  const size_t at = std::ranges::mismatch(theirs.columns, right).in2 - right.begin();
  return "another optimum: from column " + to_string(at) + " " + theirs.columns.substr(at, 40) + ", not " +
         right.substr(at, 40);
}

/// A pair's score comes in as its floor. Every other pair gets the tightest floor that is sure to be overwritten.
std::vector<Hit> poisoned(std::span<const Hit> pairs) {
  std::vector<Hit> copy(pairs.begin(), pairs.end());
  for (size_t k = 0; k < copy.size(); ++k) {
    copy[k].score = k % 2 == 0 || copy[k].score == oracle::kNoAlignment ? kRejected + 1 : copy[k].score - 1;
  }
  return copy;
}

std::string judge_scores(const Workload& workload, const Filter& filter, std::span<const Hit> scored) {
  for (const Hit& hit : scored) {
    const std::string fault = judge_score(Facts(workload, hit), filter, hit.score, false);
    if (!fault.empty()) return complain(workload, hit, filter, fault);
  }
  return "";
}

/// Backends append, so they get something to append to.
Alignments with_one_entry() {
  Alignments alignments{.list = {Alignment{}}};
  alignments.runs.emplace_back(Op::match, 1);
  return alignments;
}

std::string judge_alignments(const Workload& workload, const Filter& filter, std::span<const Hit> pairs,
                             const Alignments& alignments, bool cigars) {
  if (alignments.list.size() != pairs.size() + 1) return "not one alignment for each pair";
  for (size_t k = 0; k < pairs.size(); ++k) {
    const Alignment& got = alignments.list[k + 1];
    std::string fault = cigars && got.selected ? judge_cigar(workload, pairs[k], alignments, got) : "";
    if (fault.empty()) fault = judge_figures(Facts(workload, pairs[k]), filter, got);
    if (!fault.empty()) return complain(workload, pairs[k], filter, fault);
  }
  return "";
}

}  // namespace

std::vector<Hit> pairs_in(const Workload& workload, const Area& area) {
  std::vector<Hit> pairs;
  for (uint32_t query = area.first_query; query < area.last_query; ++query) {
    for (uint32_t target = area.first_target; target < area.last_target; ++target) {
      if (target < query && (area.shape == Shape::later || area.shape == Shape::later_and_self)) continue;
      if (target == query && (area.shape == Shape::later || area.shape == Shape::others)) continue;
      pairs.push_back({query, target, workload.answer(query, target).score});
    }
  }
  return pairs;
}

std::string check_rectangle(Backend& backend, const Workload& workload, const Area& area, const Filter& filter) {
  std::vector<uint32_t> queries(area.last_query - area.first_query);
  std::iota(queries.begin(), queries.end(), area.first_query);
  const SequenceSet chunk = workload.copy_of(queries);
  const uint32_t shift = area.streamed ? area.first_query : 0;
  for (uint32_t& query : queries) query -= shift;
  const Sides sides = {area.streamed ? &chunk : &workload.set(), &workload.set()};

  const std::vector<Hit> pairs = pairs_in(workload, area);
  Hits hits;
  if (!backend.score({sides, queries, area.first_target, area.last_target, area.shape}, selection_of(workload, filter),
                     pairs.size(), hits)) {
    return "gave up within the limit";
  }
  const size_t side = workload.set().size();
  std::vector<int> scores(side * side, kRejected);
  for (const Hit& hit : hits) {
    if (hit.query + shift >= side || hit.target >= side) return "a hit's index is out of range";
    scores[(hit.query + shift) * side + hit.target] = hit.score;
  }
  const auto kth = kth_ranks(workload, pairs, filter);
  size_t found = 0;
  for (const Hit& pair : pairs) {
    const Facts facts(workload, pair);
    const int score = scores[pair.query * side + pair.target];
    const bool outranked = kth.contains(pair.query) && facts.rank(filter) < kth.at(pair.query);
    const std::string fault = judge_score(facts, filter, score, outranked);
    if (!fault.empty()) return complain(workload, pair, filter, fault);
    found += score == kRejected ? 0 : 1;
  }
  return found == hits.size() ? "" : to_string(hits.size() - found) + " hits are repeated or outside the rectangle";
}

std::string check_scores(Backend& backend, const Workload& workload, std::span<const Hit> pairs, const Filter& filter) {
  std::vector<Hit> scored = poisoned(pairs);
  backend.score({workload.sides(), scored}, selection_of(workload, filter));
  return judge_scores(workload, filter, scored);
}

std::string check_alignments(Backend& backend, const Workload& workload, std::span<const Hit> pairs,
                             const Filter& filter, bool cigars) {
  Alignments alignments = with_one_entry();
  std::vector<Hit> hits(pairs.begin(), pairs.end());
  backend.align({workload.sides(), hits}, selection_of(workload, filter), cigars, alignments);
  return judge_alignments(workload, filter, pairs, alignments, cigars);
}

std::string check_both_steps(Backend& backend, const Workload& workload, std::span<Span> windows) {
  std::vector<Hit> scored = poisoned(workload.pairs());
  backend.score({workload.sides(), scored, windows}, selection_of(workload, {}));
  Alignments alignments = with_one_entry();
  backend.align({workload.sides(), scored, windows}, selection_of(workload, {}), true, alignments);
  return judge_scores(workload, {}, scored) + judge_alignments(workload, {}, workload.pairs(), alignments, true);
}

std::string check_one_pass(Backend& backend, const Workload& workload, std::span<const Hit> pairs,
                           const Filter& filter) {
  std::vector<Hit> scored = poisoned(pairs);
  Alignments alignments = with_one_entry();
  if (!backend.try_score_and_align({workload.sides(), scored}, selection_of(workload, filter), true, alignments))
    return "declined";
  const std::string fault = judge_scores(workload, filter, scored);
  std::erase_if(scored, [](const Hit& hit) { return hit.score == kRejected; });
  return fault.empty() ? judge_alignments(workload, filter, scored, alignments, true) : fault;
}

}  // namespace pairwave::test
