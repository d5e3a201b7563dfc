#pragma once

#include <future>

#include "core/search/search.hpp"
#include "core/search/sites/seed_index.hpp"

namespace pairwave::search {

/// One device's way to a batch's candidates. Every route leads to the same sites.
struct Route {
  Strategy strategy;
  std::optional<SeedIndex> index;
  /// The CPU's one scanner serves all threads. A GPU has several, each for one batch at a time.
  std::vector<std::unique_ptr<Scanner>> scanners;
  double usual_letters = 0;  ///< Of a batch.
};

/// Chooses between the CPU and the GPUs. Left to itself, it takes both for a large job: the CPU begins while the GPUs
/// start, and then gets the batches for which no GPU is free.
class Routes {
 public:
  /// A route, and the scanner that a batch may use on it. That is null if the route scans nothing.
  struct Ticket {
    const Route* route = nullptr;
    Scanner* scanner = nullptr;
    bool on_gpu = false;
  };

  Routes(Context& context, const Patterns& patterns, const Request& request);

  /// How many batches may be under way at once.
  [[nodiscard]] size_t batches() const { return batches_; }
  /// For the next batch. One thread at a time may call this.
  Ticket take();
  /// Frees the ticket's scanner for another batch. Any thread may call this.
  void give_back(const Ticket& ticket);

  /// Waits for GPUs that are still starting. `host` is what the threads have done on the CPU's route.
  [[nodiscard]] DeviceReport report(std::vector<Activity> host);

 private:
  [[nodiscard]] Strategy strategy_with(std::vector<ScanCost> scans, bool may_index) const;
  void finish_route(Route& route, double most_letters);
  /// It leaves no scanner free if the GPUs are not worth starting.
  void open_gpus(double core_cost);

  Context& context_;
  const Patterns& patterns_;
  const Request& request_;
  double letters_;
  Route cpu_;
  Route gpu_;
  std::string gpu_names_;
  bool gpu_only_ = context_.insists_on_gpu();
  size_t batches_ = 0;
  tbb::concurrent_queue<Scanner*> free_scanners_;
  std::future<void> starting_;  ///< It is last, because its thread uses the other members.
};

}  // namespace pairwave::search
