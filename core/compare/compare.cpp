// The pipeline. The steps in capitals occupy a device, and the others run on the pool's threads.
//
//   ┌─► plan ─► complete ─► SCORE ─► rank ─► EXAMINE ─► sift ─► deliver ─┐
//   │                         ▲                                          │
//   └─────── finished ────────┴── the rest of a batch that did not fit ──┘
#include "core/compare/compare.hpp"

#include <tbb/flow_graph.h>

#include <map>

#include "core/compare/divergence.hpp"
#include "core/compare/filter_plan.hpp"
#include "core/compare/steps.hpp"
#include "core/compare/unequal_lengths.hpp"
#include "core/compare/verifier.hpp"
#include "core/filters/costs.hpp"

namespace pairwave {
namespace {

namespace flow = tbb::flow;

class Pipeline {
 public:
  Pipeline(Context& context, Planner& planner, Devices& devices, const Steps& steps, const Request& request,
           const Consumer& consumer)
      : context_(context),
        planner_(planner),
        devices_(devices),
        consumer_(consumer),
        stop_(request.stop),
        database_(request.database),
        steps_(steps),
        verifier_(
            static_cast<size_t>(std::ceil(request.verified_share * static_cast<double>(context.options().verify))),
            selector_, request.stop),
        limits_(devices.description().limits) {
    limits_.detail = selector_.detail();
    limits_.sparse = selector_.sparse() && planner.scoring().topology() != Topology::either;
    // A GPU pairs up queries of similar length, so it gains from large batches. It returns little more than each
    // query's top, so even the first batches can be large.
    const int64_t top = selector_.selection().top();
    if (top > 0 && devices.description().is_gpu) limits_.hits_per_query = top;
    flow::make_edge(score_, rank_);
    flow::make_edge(examine_, sift_);
  }
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;
  ~Pipeline() { context_.release_bytes(bytes_in_flight_); }

  Figures run() {
    std::vector<Batch> batches(devices_.description().batches);
    for (Batch& batch : batches) idle_.push_back(&batch);
    plan_.try_put(nullptr);
    graph_.wait_for_all();
    if (error_) std::rethrow_exception(error_);
    figures_.verified = verifier_.check(context_.warn());
    figures_.device = devices_.report(steps_.filters != nullptr ? steps_.filters->bound_devices() : nullptr);
    return figures_;
  }

 private:
  using HostNode = flow::function_node<Batch*>;
  using DeviceNode = flow::async_node<Batch*, Batch*>;
  using DeviceStep = void (Pipeline::*)(Batch&, Backend&) const;

  /// After an error no step runs, so the batches in flight drain away.
  template <class Step>
  void attempt(Step step) {
    if (failed_) return;
    try {
      throw_if_cancelled(stop_);
      step();
    } catch (...) {
      if (!failed_.exchange(true)) error_ = std::current_exception();
    }
  }

  HostNode on_host(size_t concurrency, void (Pipeline::*step)(Batch*)) {
    return {graph_, concurrency, [this, step](Batch* batch) { attempt([&] { (this->*step)(batch); }); }};
  }

  DeviceNode on_device(DeviceStep step, HostNode Pipeline::*next) {
    return {graph_, flow::unlimited, [this, step, next](Batch* batch, DeviceNode::gateway_type& gateway) {
              const auto work = [this, step, batch](Backend& backend) {
                attempt([&] { (this->*step)(*batch, backend); });
              };
              if (Backend* shared = devices_.shared_backend()) {
                work(*shared);
                (this->*next).try_put(batch);
                return;
              }
              gateway.reserve_wait();
              devices_.submit([work, batch, &gateway](Backend& backend) {
                work(backend);
                gateway.try_put(batch);
                gateway.release_wait();
              });
            }};
  }

  /// Takes back a finished batch, if there is one, and starts as many as the memory budget allows.
  void plan(Batch* finished) {
    if (finished != nullptr) take_back(*finished);
    if (exhausted_ || idle_.empty() || (bytes_in_flight_ > 0 && !context_.has_room())) return;
    Batch& batch = *idle_.back();
    exhausted_ = !planner_.plan(batch, limits_);
    if (exhausted_) return;
    idle_.pop_back();
    batch.number = planned_++;
    bytes_in_flight_ += batch.bytes;
    context_.reserve_bytes(batch.bytes);
    complete_.try_put(&batch);
    plan_.try_put(nullptr);
  }

  void take_back(Batch& batch) {
    bytes_in_flight_ -= batch.bytes;
    context_.release_bytes(batch.bytes);
    // A batch of very long sequences exceeds its share. It must not keep that memory while it is idle.
    if (batch.bytes > 2 * limits_.bytes) batch = Batch();
    idle_.push_back(&batch);
  }

  void complete(Batch* batch) {
    planner_.complete(*batch);
    if (database_) batch->results.database = database_;
    score_.try_put(batch);
  }

  void score(Batch& batch, Backend& backend) const { steps_.score(batch, backend); }
  void examine(Batch& batch, Backend& backend) const { steps_.examine(batch, backend); }

  void rank(Batch* batch) {
    // Listed pairs have been ranked and examined already.
    if (batch->shape) {
      steps_.rank(*batch);
      planner_.learn(batch->pairs_in_hand(), batch->hits_found);
    }
    if (batch->shape && steps_.examines()) {
      examine_.try_put(batch);
    } else {
      sift(batch);
    }
  }

  void sift(Batch* batch) {
    steps_.sift(*batch);
    deliver_.try_put(batch);
  }

  void deliver(Batch* arrived) {
    waiting_.emplace(arrived->number, arrived);
    while (const auto due = waiting_.extract(delivered_)) {
      Batch& batch = *due.mapped();
      if (batch.first_round()) {
        figures_.pairs += batch.pairs;
        figures_.cells += batch.cells;
        figures_.unequal_lengths += unequal_lengths_.count(batch);
      }
      if (selector_.keeps_all()) require_every_pair(batch);
      figures_.candidates += batch.candidates;
      batch.results.pairs_compared = figures_.pairs;
      throw_if_cancelled(stop_);
      consumer_(batch.results);
      verifier_.sample(batch);
      if (batch.next_round()) {
        score_.try_put(&batch);
      } else {
        ++delivered_;
        plan_.try_put(&batch);
      }
    }
  }

  Context& context_;
  Planner& planner_;
  Devices& devices_;
  const Consumer& consumer_;
  std::stop_token stop_;
  std::optional<Database> database_;
  const Steps& steps_;
  const Selector& selector_ = steps_.selector;
  Verifier verifier_;
  BatchLimits limits_;
  std::atomic<bool> failed_ = false;
  std::exception_ptr error_;

  // Only plan() uses these.
  std::vector<Batch*> idle_;
  size_t bytes_in_flight_ = 0;
  bool exhausted_ = false;
  uint64_t planned_ = 0;

  // Only deliver() uses these.
  std::map<uint64_t, Batch*> waiting_;
  uint64_t delivered_ = 0;
  UnequalLengths unequal_lengths_;
  Figures figures_;

  flow::graph graph_;
  HostNode plan_ = on_host(flow::serial, &Pipeline::plan);
  HostNode complete_ = on_host(flow::unlimited, &Pipeline::complete);
  DeviceNode score_ = on_device(&Pipeline::score, &Pipeline::rank_);
  HostNode rank_ = on_host(flow::unlimited, &Pipeline::rank);
  DeviceNode examine_ = on_device(&Pipeline::examine, &Pipeline::sift_);
  HostNode sift_ = on_host(flow::unlimited, &Pipeline::sift);
  HostNode deliver_ = on_host(flow::serial, &Pipeline::deliver);
};

}  // namespace

Figures compare(Context& context, Planner& planner, Request request, const Consumer& consumer) {
  const Scoring& scoring = planner.scoring();
  request.expected_cells *= planner.share_in_groups();
  Selector selector(request.criteria, scoring, request.detail, request.ties);
  // The verifier would take a skipped pair for a lost one.
  if (!context.options().exhaustive && context.options().verify == 0) selector.skip(request.needless);
  std::optional<FilterPlan> filters;
  bool cpu_is_faster = false;
  context.pool().execute([&] {
    const std::optional<Overview> overview = context.options().exhaustive ? std::nullopt : planner.overview();
    if (overview) filters.emplace(context, scoring, selector, *overview, request);
    cpu_is_faster = overview && context.options().device == DeviceKind::automatic &&
                    context.pool().size() >= cost::kCoresThatBeatAGpu &&
                    pairs_are_close(scoring, *overview, request.stop);
  });
  const double cells = cpu_is_faster ? 0 : request.expected_cells * (filters ? filters->share() : 1);
  const bool listed = planner.lists_pairs() || selector.detail() != Detail::score;
  const std::unique_ptr<Devices> devices =
      context.open_devices({scoring.scheme, cells, listed, request.stop, 0, request.repeats});
  if (filters) filters->adapt(*devices);
  if (filters && filters->drops_pairs()) selector.expect_few_hits();
  const ForEach for_each = context.for_each(request.stop);
  const auto open_alike = [&](const Scheme& scheme) { return context.open_like(*devices, scheme, request.stop); };
  const Prover prover(scoring, selector, for_each, open_alike, request.incomparables);
  const Steps steps = {selector, prover, for_each, filters ? &*filters : nullptr, context.options().exhaustive};
  return context.pool().execute([&] { return Pipeline(context, planner, *devices, steps, request, consumer).run(); });
}

bool may_need_no_gpu(const Scoring& scoring, const Request& request, const RunOptions& options) {
  return !options.exhaustive && scoring.scheme.unit_costs() &&
         Selector(request.criteria, scoring, request.detail).sparse();
}

double expected_cells(const Scoring& scoring, const Request& request, double pairs, double query_length,
                      double target_length) {
  const bool traced = Selector(request.criteria, scoring, request.detail).detail() != Detail::score;
  return static_cast<double>(scoring.views.size()) * (traced ? cost::kScoresPerTraceback : 1) * pairs * query_length *
         target_length / (scoring.translated ? 3 : 1);
}

}  // namespace pairwave
