//   ┌─► plan ─► score ─► rank ─► align ─► render and write ─┐
//   │             ▲                                         │
//   └─ finished ──┴── the rest of a batch that did not fit ─┘
#include "core/engine/pipeline.hpp"

#include <tbb/flow_graph.h>

#include "core/engine/steps.hpp"

namespace pairwave {
namespace {

namespace flow = tbb::flow;

class Graph {
 public:
  explicit Graph(const Pipeline& pipeline) : pipeline_(pipeline), limits_(pipeline.devices.description().limits) {
    limits_.need = pipeline.criteria.need();
    limits_.sparse = pipeline.criteria.sparse();
    flow::make_edge(score_, rank_);
    flow::make_edge(align_, write_);
  }

  void run() {
    std::vector<Batch> batches(pipeline_.devices.description().batches);
    for (Batch& batch : batches) plan_.try_put(&batch);
    graph_.wait_for_all();
    if (error_) std::rethrow_exception(error_);
  }

 private:
  using HostNode = flow::function_node<Batch*>;
  using DeviceNode = flow::async_node<Batch*, Batch*>;

  /// After an error no step runs, so the batches in flight drain away.
  template <class Step>
  void attempt(Step step) {
    if (failed_) return;
    try {
      step();
    } catch (...) {
      if (!failed_.exchange(true)) error_ = std::current_exception();
    }
  }

  HostNode on_host(size_t concurrency, void (Graph::*step)(Batch&)) {
    return {graph_, concurrency, [this, step](Batch* batch) { attempt([&] { (this->*step)(*batch); }); }};
  }

  DeviceNode on_device(void (*step)(Batch&, const Criteria&, Backend&)) {
    return {graph_, flow::unlimited, [this, step](Batch* batch, DeviceNode::gateway_type& gateway) {
              gateway.reserve_wait();
              pipeline_.devices.submit(batch->number, [this, step, batch, &gateway](Backend& backend) {
                attempt([&] { step(*batch, pipeline_.criteria, backend); });
                gateway.try_put(batch);
                gateway.release_wait();
              });
            }};
  }

  void plan(Batch& batch) {
    exhausted_ = exhausted_ || !pipeline_.planner.plan(batch, limits_);
    if (exhausted_) return;
    batch.number = planned_++;
    score_.try_put(&batch);
  }

  void rank(Batch& batch) {
    pairwave::rank(batch, pipeline_.criteria);
    pipeline_.planner.learn(batch.pairs_in_hand(), batch.hits_found);
    if (batch.findings.traced) {
      align_.try_put(&batch);
    } else {
      write_.try_put(&batch);
    }
  }

  void write(Batch& arrived) {
    waiting_.emplace(arrived.number, &arrived);
    while (const auto due = waiting_.extract(written_)) {
      Batch& batch = *due.mapped();
      renderer_.render(batch, pipeline_.write);
      if (pipeline_.verifier != nullptr) pipeline_.verifier->sample(batch);
      pipeline_.written(batch);
      batch.first += batch.count;
      batch.count = std::min(batch.count, batch.slots.size() - batch.first);
      if (batch.count > 0) {
        score_.try_put(&batch);
      } else {
        ++written_;
        plan_.try_put(&batch);
      }
    }
  }

  const Pipeline& pipeline_;
  BatchLimits limits_;
  Renderer renderer_{pipeline_.criteria, pipeline_.rendering};
  std::atomic<bool> failed_ = false;
  std::exception_ptr error_;
  bool exhausted_ = false;
  uint64_t planned_ = 0;
  uint64_t written_ = 0;
  std::map<uint64_t, Batch*> waiting_;

  flow::graph graph_;
  HostNode plan_ = on_host(flow::serial, &Graph::plan);
  DeviceNode score_ = on_device(score);
  HostNode rank_ = on_host(flow::unlimited, &Graph::rank);
  DeviceNode align_ = on_device(align);
  HostNode write_ = on_host(flow::serial, &Graph::write);
};

}  // namespace

void Pipeline::run() const { Graph(*this).run(); }

}  // namespace pairwave
