#include "core/cluster/comparer.hpp"

#include <utility>

#include "kernels/support/errors.hpp"

namespace pairwave::cluster {
namespace {

class HeldList final : public PairList {
 public:
  explicit HeldList(std::span<const Entry> pairs) : pairs_(pairs) {}

  std::optional<Entry> next() override { return next_ < pairs_.size() ? std::optional(pairs_[next_++]) : std::nullopt; }
  [[nodiscard]] std::optional<double> progress() const override {
    return static_cast<double>(next_) / static_cast<double>(pairs_.size());
  }

 private:
  std::span<const Entry> pairs_;
  size_t next_ = 0;
};

}  // namespace

Comparer::Comparer(Context& context, const Scoring& scoring, const Collection& collection, const Request& request,
                   OnProgress on_progress)
    : context_(context),
      scoring_(scoring),
      collection_(collection),
      linking_{.criteria = request.criteria, .stop = request.stop, .incomparables = request.incomparables},
      on_progress_(std::move(on_progress)) {
  // Even a job without a single pair names its device, and fails if that is missing.
  figures_.device = context.open_devices({.scheme = scoring.scheme, .stop = stop_})->report();
}

Records Comparer::queries_of(Sequences sequences) const {
  Records records = collection_.subset(sequences);
  records.add_readings(scoring_, Side::query);
  records.add_readings(scoring_, Side::target);
  return records;
}

void Comparer::cross(Sequences queries, Sequences targets, bool best_only, const OnLinks& on_links) {
  if (queries.empty() || targets.empty()) return;
  const Records query_records = collection_.subset(queries);
  Records target_records = collection_.subset(targets);
  target_records.add_readings(scoring_, Side::target);
  HeldSource source(query_records);
  Request request = linking_;
  if (best_only) request.criteria.options.top = 1;
  request.expected_cells = expected_cells(scoring_, request, 1, static_cast<double>(query_records.residues),
                                          static_cast<double>(target_records.residues));
  find_links(*plan_cross(scoring_, source, target_records), request, on_links);
}

void Comparer::all(Sequences sequences, const OnLinks& on_links,
                   const std::function<bool(uint32_t, uint32_t)>& joined) {
  if (sequences.size() < 2) return;
  // The engine's query is the earlier record, so it gets them back to front.
  const Records records = queries_of(std::vector(sequences.rbegin(), sequences.rend()));
  const uint32_t last = records.size() - 1;
  Request request = linking_;
  request.criteria.options.top_by.reset();
  const auto letters = static_cast<double>(records.residues);
  request.expected_cells = expected_cells(scoring_, request, 0.5, letters, letters);
  if (joined) request.needless = [&](uint32_t query, uint32_t target) { return joined(last - query, last - target); };
  find_links(*plan_all(scoring_, records, Shape::later), request, [&](std::span<Link> links) {
    for (Link& link : links) link = {last - link.query, last - link.target};
    on_links(links);
  });
}

void Comparer::list(Records& queries, const Records& targets, std::span<const PairList::Entry> pairs,
                    std::optional<Detail> detail, const Consumer& consumer) {
  if (detail) {
    queries.sequences.hold();
    queries.add_readings(scoring_, Side::query);
    HeldList list(pairs);
    Request request = {.detail = *detail};
    request.expected_cells = expected_cells(scoring_, request, static_cast<double>(pairs.size()), queries.mean_length(),
                                            targets.mean_length());
    return run(*plan_list(scoring_, queries, targets, list), request, consumer);
  }
  throw_if_cancelled(stop_);
  Results results = {.scoring = &scoring_,
                     .queries = &queries,
                     .targets = &targets,
                     .database = collection_.database(),
                     .layout = Layout::by_pair};
  std::vector<Slot> slots;
  for (const auto [query, target] : pairs) {
    slots.push_back({query, target, slots.size(), slots.size() + 1});
    results.pairs.push_back({query, target});
  }
  results.slots = slots;
  context_.pool().execute([&] { consumer(results); });
  report(0, 1);
  done_ += std::exchange(step_, 0);
}

void Comparer::find_links(Planner& planner, const Request& request,
                          const std::function<void(std::span<Link>)>& on_links) {
  const Selector ranker(request.criteria, scoring_, Detail::score);
  std::vector<Link> links;
  run(planner, request, [&](const Results& results) {
    links.clear();
    for (const Slot& slot : results.slots) {
      for (const ScoredPair& pair : results.pairs_of(slot)) {
        const Result result(results, pair);
        links.push_back({static_cast<uint32_t>(result.query_index()), pair.target, ranker.rank(result)});
      }
    }
    on_links(links);
  });
}

void Comparer::run(Planner& planner, Request request, const Consumer& consumer) {
  // Under unit costs, the time goes to the index, which a GPU does not speed up.
  constexpr int kComparisonsOfOneSize = 10;
  request.repeats = scoring_.scheme.unit_costs() ? 1 : kComparisonsOfOneSize;
  request.stop = stop_;
  request.database = collection_.database();
  request.verified_share = step_;
  const Figures figures = compare(context_, planner, request, [&](const Results& results) {
    consumer(results);
    report(results.pairs_compared, results.progress.value_or(0));
  });
  figures_.device.add(figures.device);
  figures_.pairs += figures.pairs;
  figures_.candidates += figures.candidates;
  figures_.cells += figures.cells;
  figures_.verified += figures.verified;
  figures_.unequal_lengths += figures.unequal_lengths;
  done_ += std::exchange(step_, 0);
}

void Comparer::report(uint64_t pairs, double share_of_step) const {
  if (on_progress_) on_progress_(figures_.pairs + pairs, std::min(1.0, done_ + step_ * share_of_step));
}

}  // namespace pairwave::cluster
