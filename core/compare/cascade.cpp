// The order of the filters, and the look-ups in indexes. What those leave goes to the scans.
#include "core/compare/cascade.hpp"

#include <algorithm>
#include <utility>

#include "core/compare/contest.hpp"
#include "core/compare/lead_scorer.hpp"
#include "core/compare/rectangles.hpp"
#include "core/compare/scans.hpp"
#include "core/filters/costs.hpp"
#include "core/filters/finder.hpp"
#include "core/filters/twins.hpp"

namespace pairwave {
namespace {

using Queries = std::vector<uint32_t>;
using Field = Contest::Field;

/// A first look-up lists this many candidates, and a few for each place in the top.
constexpr size_t kShortlist = 64;

class Cascade {
 public:
  Cascade(Batch& batch, const Steps& steps, const Selection& selection, Backend& backend, size_t max_hits)
      : batch_(batch),
        selector_(steps.selector),
        selection_(selection),
        plan_(*steps.filters),
        max_hits_(max_hits),
        scorer_(batch.results, selector_, selection, plan_, backend),
        scans_(batch, steps, selection, backend, scorer_, max_hits),
        contest_(batch.results, selector_, steps.prover, backend,
                 std::bind_front(&LeadScorer::bound_and_score, &scorer_)) {}

  /// Returns how many pairs were scored.
  uint64_t run(std::span<const uint32_t> queries) {
    TargetIndex* first = plan_.index();
    if (first != nullptr && first->parts().size() > 1 && first->backoff().should_try()) {
      run_in_parts(*first, queries);
      return scored();
    }
    const TargetRange all = {0, batch_.results.targets->size()};
    Queries rest(queries.begin(), queries.end());
    std::shared_ptr<TargetIndex> tried;
    const auto try_later = [&](bool instead) {
      const std::shared_ptr<TargetIndex> later =
          plan_.later_index(*batch_.results.queries, rest, scans_.cost(rest, all), instead);
      return later && std::exchange(tried, later) != later && try_index(*later, rest);
    };
    if (first != nullptr && first->parts().size() == 1) {
      try_later(true);
      if (!rest.empty()) try_index(*first, rest);
    }
    while (!rest.empty() && try_later(false)) {
    }
    scans_.run(rest, all);
    return scored();
  }

 private:
  /// What one thread has found.
  struct Haul {
    Finder finder;
    std::vector<Lead> leads;
    Buffer<ScoredPair> pairs;  ///< Those whose scores the index has given.
    Queries failed;
    uint64_t scored = 0;
  };

  [[nodiscard]] uint64_t scored() const { return scored_by_index_ + scorer_.scored() + scans_.scored(); }

  /// Returns the queries that the part does not settle, in order.
  Queries look_up_in(TargetIndex& index, const TargetIndex::Part& part, std::span<const uint32_t> queries) {
    Queries rest = selector_.top_has_bar() ? look_up_best(index.of(part), part.range, queries)
                                           : look_up(index.of(part), part.range, queries);
    std::ranges::sort(rest);
    return rest;
  }

  /// Takes out the queries that an index of one part settles, and returns whether there were any.
  bool try_index(TargetIndex& index, Queries& queries) {
    if (!index.backoff().should_try()) return false;
    const size_t asked = queries.size();
    queries = look_up_in(index, index.parts().front(), queries);
    index.backoff().record(asked, queries.size());
    return queries.size() < asked;
  }

  void run_in_parts(TargetIndex& index, std::span<const uint32_t> queries) {
    const std::span<const TargetIndex::Part> parts = index.parts();
    size_t failures = 0;
    for (size_t k = 0, first = index.resident_part(); k < parts.size(); ++k) {
      const TargetIndex::Part& part = parts[(first + k) % parts.size()];
      if (targets_of(queries[0], shape_, part.range).size() == 0) continue;
      // A batch whose hits overflow comes round again with few queries, which do not repay building a part.
      if (k > 0 && static_cast<double>(part.keys) * cost::kKey > scans_.cost(queries, part.range) / 2) {
        scans_.run(queries, part.range);
        continue;
      }
      const Queries rest = look_up_in(index, part, queries);
      scans_.run(rest, part.range);
      failures += rest.size();
    }
    index.backoff().record(queries.size() * parts.size(), failures);
  }

  /// On all threads, for each place up to `count`, it looks up the query that ask(place) gives, if any. Then it calls
  /// use(place, found, haul), which returns how many candidates it has kept. Whenever the candidates fill their room,
  /// it calls drain(first, last, hauls) for the places that are done.
  template <class Ask, class Use, class Drain>
  Queries in_waves(const Index& index, TargetRange range, size_t count, Ask ask, Use use, Drain drain) {
    constexpr size_t kPlacesPerTurn = 16;
    const size_t threads = std::min<size_t>(plan_.threads(), divide_up(count, 2 * kPlacesPerTurn));
    std::vector<Haul> hauls(threads, {{plan_.limit(), *batch_.results.scoring, *batch_.results.targets}});
    for (size_t first = 0; first < count;) {
      std::atomic<size_t> next = first;
      std::atomic<size_t> kept = 0;
      plan_.for_each()(threads, [&](size_t thread) {
        std::vector<Finder::Query> asked;
        std::array<size_t, kPlacesPerTurn> places = {};
        for (size_t start = 0; kept <= plan_.room() && (start = next.fetch_add(kPlacesPerTurn)) < count;) {
          asked.clear();
          for (size_t place = start; place < std::min(count, start + kPlacesPerTurn); ++place) {
            places.at(asked.size()) = place;
            if (const std::optional<Finder::Query> query = ask(place)) asked.push_back(*query);
          }
          size_t in_turn = 0;
          hauls[thread].finder.find(index, range, asked, [&](size_t k, const Finder::Found& found) {
            in_turn += use(places.at(k), found, hauls[thread]);
          });
          kept += in_turn;
        }
      });
      const size_t last = std::min(count, next.load());
      drain(first, last, std::span(hauls));
      first = last;
    }
    Queries failed;
    for (const Haul& haul : hauls) failed.insert(failed.end(), haul.failed.begin(), haul.failed.end());
    return failed;
  }

  [[nodiscard]] auto ask_each(std::span<const uint32_t> queries, size_t enough = SIZE_MAX) const {
    return [=, this](size_t k) {
      return Finder::Query{*batch_.results.queries, queries[k], shape_, {}, enough, batch_.group_of(queries[k])};
    };
  }

  /// Returns the queries for which the index does not pay.
  Queries look_up(const Index& index, TargetRange range, std::span<const uint32_t> queries) {
    const Scoring& scoring = *batch_.results.scoring;
    const bool scored = index.gives_edit_distances() && scoring.scheme.mode == Mode::edit;
    const auto list = [&](size_t k, const Finder::Found& found, Haul& haul) -> size_t {
      if (!found.pays()) {
        haul.failed.push_back(queries[k]);
        return 0;
      }
      for (const Candidate& candidate : found.candidates) {
        const ScoredPair pair = {queries[k], candidate.target, -candidate.edits, candidate.view};
        const Result result(batch_.results, pair);
        if (!scored) {
          haul.leads.push_back(haul.finder.lead_of(*batch_.results.queries, queries[k], candidate));
        } else if (selection_.keeps_score(result.query_length(), result.target_length(), pair.score)) {
          haul.pairs.push_back(pair);
        }
      }
      haul.scored += scored ? found.examined : 0;
      return found.candidates.size();
    };
    const auto score = [&](size_t /*first*/, size_t /*last*/, std::span<Haul> hauls) {
      std::vector<Lead> leads;
      for (Haul& haul : hauls) {
        leads.insert(leads.end(), haul.leads.begin(), haul.leads.end());
        batch_.keep(haul.pairs, max_hits_);
        haul.leads.clear();
        haul.pairs.clear();
        scored_by_index_ += std::exchange(haul.scored, 0);
      }
      batch_.keep(scorer_.bound_and_score(std::move(leads)), max_hits_);
    };
    return in_waves(index, range, queries.size(), ask_each(queries), list, score);
  }

  /// The same for a top. A first look-up lists only the most promising candidates. Mostly they set a bar that no other
  /// target can reach. If not, a second look-up lists the rest of those that can.
  Queries look_up_best(const Index& index, TargetRange range, std::span<const uint32_t> queries) {
    const size_t shortlist = kShortlist + 4 * selector_.top();
    std::vector<Field> fields(queries.size());
    // For each query whose list was cut short: every candidate before this one has been entered.
    std::vector<std::optional<Candidate>> cuts(queries.size());
    const auto enter = [&](Field& field, std::span<Candidate> candidates, const Haul& haul) {
      std::ranges::sort(candidates, std::greater());
      for (const Candidate& c : candidates)
        field.waiting.push_back(haul.finder.lead_of(*batch_.results.queries, field.query, c));
    };
    const auto list_first = [&](size_t k, const Finder::Found& found, Haul& haul) {
      if (!found.affords_top(selector_.top())) {
        haul.failed.push_back(queries[k]);
        return size_t{0};
      }
      const auto end = found.candidates.begin() + static_cast<ptrdiff_t>(std::min(shortlist, found.candidates.size()));
      std::ranges::nth_element(found.candidates, end);
      fields[k] = {queries[k]};
      enter(fields[k], {found.candidates.begin(), end}, haul);
      cuts[k] = end != found.candidates.end() ? *end : found.first_unlisted;
      return fields[k].waiting.size();
    };
    const auto ask_rest = [&](size_t k) -> std::optional<Finder::Query> {
      if (!cuts[k]) return std::nullopt;
      const uint32_t query = fields[k].query;
      const Finder::Query rest = {*batch_.results.queries,    query,    shape_,
                                  contest_.bar_of(fields[k]), SIZE_MAX, batch_.group_of(query)};
      if (rest.bar &&
          !reach_of(plan_.limit(), rest.records.length(query), index.piece_length(), *rest.bar).covers(*cuts[k]))
        return std::nullopt;
      return rest;
    };
    const auto list_rest = [&](size_t k, const Finder::Found& found, Haul& haul) {
      Field& field = fields[k];
      std::erase_if(found.candidates, [&](const Candidate& c) {
        return c < *cuts[k] || plan_.is_spare(c.target) ||
               !contest_.could_lead(field, haul.finder.lead_of(*batch_.results.queries, field.query, c));
      });
      if (found.pays()) {
        enter(field, found.candidates, haul);
      } else {
        field.leaders.clear();
        haul.failed.push_back(field.query);
      }
      return field.waiting.size();
    };
    const auto decide = [&](size_t first, size_t last, std::span<Haul> /*hauls*/) {
      contest_.run(std::span(fields).subspan(first, last - first));
      for (size_t k = first; k < last; ++k) fields[k].waiting.shrink_to_fit();
    };
    Queries failed = in_waves(index, range, queries.size(), ask_each(queries, shortlist), list_first, decide);
    std::ranges::copy(in_waves(index, range, queries.size(), ask_rest, list_rest, decide), std::back_inserter(failed));
    for (const Field& field : fields) batch_.keep(field.leaders, max_hits_);
    return failed;
  }

  Batch& batch_;
  const Selector& selector_;
  const Selection& selection_;
  FilterPlan& plan_;
  size_t max_hits_;
  Shape shape_ = batch_.shape.value();
  LeadScorer scorer_;
  Scans scans_;
  Contest contest_;
  uint64_t scored_by_index_ = 0;
};

}  // namespace

bool find_hits(Batch& batch, const Steps& steps, Backend& backend) {
  const Results& results = batch.results;
  const Selector& selector = steps.selector;
  const Shape shape = batch.shape.value();
  Queries queries(results.slots.size());
  std::ranges::transform(results.slots, queries.begin(), &Slot::query);
  if (batch.groups != nullptr) std::ranges::sort(queries);
  const Selection selection = selector.selection(results);
  const size_t max_hits = queries.size() > 1 ? batch.max_hits : SIZE_MAX;
  batch.found.clear();
  batch.hits.resize(results.scoring->views.size());
  for (Hits& hits : batch.hits) {
    hits.clear();
    if (!selector.sparse()) hits.reserve(batch.pairs);
  }
  if (steps.filters == nullptr) {
    batch.candidates = batch.pairs_in_hand();
    const Rectangles rectangles(batch, steps.for_each);
    bool fits = true;
    rectangles.by_group(
        queries, {0, results.targets->size()},
        [&](std::span<const uint32_t> some, TargetRange range) {
          fits = fits && rectangles.find_hits(backend, selection, some, range, max_hits);
        },
        [&](const std::vector<Lead>& leads) {
          fits = fits && rectangles.find_hits(backend, selection, leads, max_hits);
        });
    return fits;
  }
  // A twin's targets must be among those of the first, and no top may have been taken from more than its own. Equal
  // letters may differ in their case.
  const bool merge = (shape == Shape::full || shape == Shape::others || selector.top() == 0) &&
                     batch.groups == nullptr && results.scoring->options.mask != Mask::lowercase;
  const TwinQueries twins(results.scoring->scheme, results.queries->sequences, std::move(queries), shape, merge);
  try {
    batch.candidates = Cascade(batch, steps, selection, backend, max_hits).run(twins.distinct());
  } catch (const Batch::Overflow&) {
    return false;
  }
  return twins.copy_hits(max_hits, batch.found) &&
         std::ranges::all_of(batch.hits, [&](Hits& hits) { return twins.copy_hits(max_hits, hits); });
}

}  // namespace pairwave
