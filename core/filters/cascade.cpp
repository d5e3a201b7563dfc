#include "core/filters/cascade.hpp"

#include <algorithm>
#include <utility>

#include "core/filters/contest.hpp"
#include "core/filters/rectangles.hpp"
#include "core/filters/twins.hpp"

namespace pairwave {
namespace {

using Queries = std::vector<uint32_t>;
using Field = Contest::Field;

/// A first look-up lists this many candidates, and a few for each place in the top.
constexpr size_t kShortlist = 64;

/// Thrown when the batch has more hits than it has room for.
struct Overflow {};

class Cascade {
 public:
  Cascade(Batch& batch, const Selector& selector, const Selection& selection, FilterPlan& plan, Backend& backend,
          size_t max_hits)
      : batch_(batch),
        selector_(selector),
        selection_(selection),
        plan_(plan),
        backend_(backend),
        max_hits_(max_hits),
        scorer_({batch.results, selector, backend, plan.bound(), plan.bound_devices(), plan.first_twins()}),
        contest_(batch.results, selector, plan.limit(), scorer_) {}

  /// Returns how many pairs were scored.
  uint64_t run(std::span<const uint32_t> queries) {
    if (plan_.parts().empty() || !plan_.index_backoff().should_try()) {
      scan(queries, {0, batch_.results.targets->size()});
      return scored_elsewhere_ + scorer_.scored();
    }
    size_t failures = 0;
    for (size_t k = 0, first = plan_.resident_part(); k < plan_.parts().size(); ++k) {
      const FilterPlan::Part& part = plan_.parts()[(first + k) % plan_.parts().size()];
      if (targets_of(queries[0], shape_, part.range).size() == 0) continue;
      if (k > 0 && !repays_building(part, queries)) {
        scan(queries, part.range);
        continue;
      }
      const Index& index = plan_.index_of(part);
      Queries rest =
          selector_.top_has_bar() ? look_up_best(index, part.range, queries) : look_up(index, part.range, queries);
      std::ranges::sort(rest);
      scan(rest, part.range);
      failures += rest.size();
    }
    plan_.index_backoff().record(queries.size() * plan_.parts().size(), failures);
    return scored_elsewhere_ + scorer_.scored();
  }

 private:
  /// What one thread has found.
  struct Haul {
    Finder finder;
    Buffer<ScoredPair> pairs;
    Queries failed;
    uint64_t scored = 0;
  };

  /// A batch whose hits overflow comes round again with few queries.
  [[nodiscard]] bool repays_building(const FilterPlan::Part& part, std::span<const uint32_t> queries) const {
    const double pair_cost =
        cost::in_rectangle(batch_.results.queries->mean_length(), batch_.results.targets->mean_length());
    return static_cast<double>(part.keys) * cost::kKey <
           static_cast<double>(rectangles_.pairs(queries, part.range)) * pair_cost / 2;
  }

  /// On all threads, for each place up to `count`, it looks up the query that ask(place) gives, if any. Then it calls
  /// use(place, found, haul), which returns how many candidates it has kept. Whenever the candidates fill their room,
  /// it calls drain(first, last, hauls) for the places that are done.
  template <class Ask, class Use, class Drain>
  Queries in_waves(const Index& index, TargetRange range, size_t count, Ask ask, Use use, Drain drain) {
    constexpr size_t kPlacesPerTurn = 16;
    const size_t threads = std::min<size_t>(plan_.threads(), divide_up(count, 2 * kPlacesPerTurn));
    std::vector<Haul> hauls(threads, {{plan_.limit(), *batch_.results.targets, batch_.results.scoring->strands()}});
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

  [[nodiscard]] auto ask_each(std::span<const uint32_t> queries) const {
    return [this, queries](size_t k) { return Finder::Query{*batch_.results.queries, queries[k], shape_}; };
  }

  /// Returns the queries for which the index does not pay.
  Queries look_up(const Index& index, TargetRange range, std::span<const uint32_t> queries) {
    const Scoring& scoring = *batch_.results.scoring;
    const bool scored = index.gives_edit_distances() && scoring.scheme.mode == Mode::edit && !scoring.both_strands;
    const auto list = [&](size_t k, const Finder::Found& found, Haul& haul) -> size_t {
      if (!found.pays()) {
        haul.failed.push_back(queries[k]);
        return 0;
      }
      for (const Candidate& candidate : found.candidates) {
        const ScoredPair pair = {queries[k], candidate.target, -candidate.edits};
        const Result result(batch_.results, pair);
        if (!scored || selection_.keeps_score(result.query_length(), result.target_length(), pair.score))
          haul.pairs.push_back(pair);
      }
      haul.scored += scored ? found.examined : 0;
      return found.candidates.size();
    };
    const auto score = [&](size_t /*first*/, size_t /*last*/, std::span<Haul> hauls) {
      Buffer<ScoredPair>& pairs = hauls[0].pairs;
      for (Haul& haul : hauls.subspan(1)) pairs.insert(pairs.end(), haul.pairs.begin(), haul.pairs.end());
      if (!scored) {
        scorer_.apply_bound(pairs);
        scorer_.score(pairs);
      }
      keep(pairs);
      for (Haul& haul : hauls) {
        haul.pairs.clear();
        scored_elsewhere_ += std::exchange(haul.scored, 0);
      }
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
    const auto list_first = [&](size_t k, const Finder::Found& found, Haul& haul) {
      if (!found.affords_top(selector_.top())) {
        haul.failed.push_back(queries[k]);
        return size_t{0};
      }
      const auto end = found.candidates.begin() + static_cast<ptrdiff_t>(std::min(shortlist, found.candidates.size()));
      std::ranges::nth_element(found.candidates, end);
      fields[k] = {queries[k], {found.candidates.begin(), end}};
      std::ranges::sort(fields[k].waiting, std::greater());
      if (found.unlisted_edits) cuts[k] = {*found.unlisted_edits, 0};
      if (end != found.candidates.end()) cuts[k] = *end;
      return fields[k].waiting.size();
    };
    const auto ask_rest = [&](size_t k) -> std::optional<Finder::Query> {
      if (!cuts[k]) return std::nullopt;
      const uint32_t query = fields[k].query;
      const std::optional<float> rank = contest_.rank_to_reach(fields[k]);
      if (rank && plan_.limit().of_query(batch_.results.queries->length(query), rank) < cuts[k]->edits)
        return std::nullopt;
      return Finder::Query{*batch_.results.queries, query, shape_, rank};
    };
    const auto list_rest = [&](size_t k, const Finder::Found& found, Haul& haul) {
      Field& field = fields[k];
      std::erase_if(found.candidates,
                    [&](const Candidate& c) { return c < *cuts[k] || !contest_.could_lead(field, c); });
      if (found.pays()) {
        field.waiting = found.candidates;
        std::ranges::sort(field.waiting, std::greater());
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
    Queries failed = in_waves(index, range, queries.size(), ask_each(queries), list_first, decide);
    std::ranges::copy(in_waves(index, range, queries.size(), ask_rest, list_rest, decide), std::back_inserter(failed));
    keep(fields);
    return failed;
  }

  /// Compares the queries with every target of the range.
  void scan(std::span<const uint32_t> queries, TargetRange range) {
    if (queries.empty()) return;
    if (!plan_.bound() || !plan_.bound_backoff().should_try()) return score_all(queries, range);
    const Bound& bound = *plan_.bound();
    Queries rest;
    const auto on_device = [&](auto work) { plan_.bound_devices()->call(work); };
    in_groups(on_device, bound.selection, queries, range, [&](Buffer<ScoredPair>& found) {
      std::erase_if(found, [&](const ScoredPair& pair) {
        const Result result(batch_.results, pair);
        return !bound.passes(result.query_length(), result.target_length(), pair.score);
      });
      Buffer<ScoredPair> pairs;
      for (auto first = found.begin(), last = first; first != found.end(); first = last) {
        last = std::ranges::upper_bound(first, found.end(), first->query, {}, &ScoredPair::query);
        // A rectangle is faster for each pair than a list. But without a floor, all of its pairs would be traced.
        if (selection_.bounds_scores() && 4 * (last - first) > targets_of(first->query, shape_, range).size()) {
          rest.push_back(first->query);
        } else {
          pairs.insert(pairs.end(), first, last);
        }
      }
      scorer_.score(pairs);
      keep_leaders(pairs);
    });
    plan_.bound_backoff().record(queries.size(), rest.size());
    score_all(rest, range);
  }

  void score_all(std::span<const uint32_t> queries, TargetRange range) {
    scored_elsewhere_ += rectangles_.pairs(queries, range);
    if (plan_.traces_leaders()) {
      const auto on_device = [&](auto work) { work(backend_); };
      return in_groups(on_device, selection_, queries, range, [&](Buffer<ScoredPair>& pairs) { keep_leaders(pairs); });
    }
    if (!rectangles_.score(backend_, selection_, queries, range, max_hits_, batch_.hits)) throw Overflow();
  }

  /// Scores the rectangle in groups of queries whose hits fit in the room, and calls use(pairs) for each group.
  template <class OnDevice, class Use>
  void in_groups(OnDevice on_device, const Selection& selection, std::span<const uint32_t> queries, TargetRange range,
                 Use use) {
    const size_t room = 4 * plan_.room();
    size_t size = selection.bounds_scores() ? queries.size() : std::max<size_t>(1, room / std::max(1U, range.size()));
    while (!queries.empty()) {
      const std::span<const uint32_t> group = queries.first(std::min(size, queries.size()));
      std::array<Hits, 2> hits;
      bool fits = false;
      on_device([&](Backend& backend) {
        fits = rectangles_.score(backend, selection, group, range, group.size() > 1 ? room : SIZE_MAX, hits);
      });
      if (!fits) {
        size = divide_up<size_t>(group.size(), 4);
        continue;
      }
      Buffer<ScoredPair> pairs = merge_strands(hits);
      use(pairs);
      queries = queries.subspan(group.size());
    }
  }

  /// Keeps those of the scored pairs that could be among the top.
  void keep_leaders(std::span<const ScoredPair> pairs) {
    if (!plan_.traces_leaders()) return keep(pairs);
    std::vector<Field> fields;
    for (const ScoredPair& pair : pairs) {
      if (fields.empty() || fields.back().query != pair.query) fields.push_back({pair.query});
      contest_.enter(fields.back(), pair);
    }
    contest_.run(fields);
    keep(fields);
  }

  void keep(std::span<const Field> fields) {
    for (const Field& field : fields) {
      for (const Contest::Leader& leader : field.leaders) keep({&leader.pair, 1});
    }
  }

  void keep(std::span<const ScoredPair> pairs) {
    for (const ScoredPair& pair : pairs) batch_.hits[pair.reverse].push_back({pair.query, pair.target, pair.score});
    if (std::max(batch_.hits[0].size(), batch_.hits[1].size()) > max_hits_) throw Overflow();
  }

  Batch& batch_;
  const Selector& selector_;
  const Selection& selection_;
  FilterPlan& plan_;
  Backend& backend_;
  size_t max_hits_;
  Shape shape_ = batch_.shape.value();
  Rectangles rectangles_{batch_};
  Scorer scorer_;
  Contest contest_;
  uint64_t scored_elsewhere_ = 0;  ///< Pairs that the scorer has not counted.
};

}  // namespace

bool find_hits(Batch& batch, const Selector& selector, FilterPlan* plan, Backend& backend) {
  const Results& results = batch.results;
  const Shape shape = batch.shape.value();
  Queries queries;
  int shortest = INT32_MAX;
  for (const QuerySlot& slot : results.slots) {
    queries.push_back(slot.query);
    shortest = std::min(shortest, results.queries->length(slot.query));
  }
  const Selection selection = selector.selection(results, shortest);
  const size_t max_hits = queries.size() > 1 ? batch.max_hits : SIZE_MAX;
  for (Hits& hits : batch.hits) hits.clear();
  for (uint32_t strand = 0; strand < results.scoring->strands() && !selector.sparse(); ++strand) {
    batch.hits[strand].reserve(batch.pairs);
  }
  if (plan == nullptr) {
    batch.candidates = batch.pairs_in_hand();
    return Rectangles(batch).score(backend, selection, queries, {0, results.targets->size()}, max_hits, batch.hits);
  }

  // A twin's targets must be among those of the first, and no top may have been taken from more than its own.
  const bool merge = shape == Shape::full || (shape != Shape::others && selector.top() == 0);
  const TwinQueries twins(results.scoring->scheme, results.queries->sequences, std::move(queries), merge);
  try {
    batch.candidates = Cascade(batch, selector, selection, *plan, backend, max_hits).run(twins.distinct());
  } catch (const Overflow&) {
    return false;
  }
  return std::ranges::all_of(batch.hits, [&](Hits& hits) { return twins.copy_hits(shape, max_hits, hits); });
}

}  // namespace pairwave
