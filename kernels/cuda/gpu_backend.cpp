#include "kernels/cuda/gpu_backend.hpp"

#include <iomanip>
#include <map>
#include <mutex>
#include <sstream>

#include "kernels/cuda/grid_runner.hpp"
#include "kernels/cuda/pair_runner.hpp"
#include "kernels/cuda/tuning.hpp"

namespace pairwave::gpu {
namespace {

cudaDeviceProp properties_of(int device) {
  cudaDeviceProp properties = {};
  check(cudaGetDeviceProperties(&properties, device), "reading its properties");
  return properties;
}

void select(int device) { check(cudaSetDevice(device), "starting"); }

class Card final : public Device {
 public:
  /// The device is selected.
  explicit Card(int number) : number_(number) {
    check(cudaDeviceGetAttribute(&processors_, cudaDevAttrMultiProcessorCount, number), "reading its properties");
    DeviceBuffer<int> flag;
    int value = 0;
    check(cudaMemset(flag.reserve(1), 0, sizeof value), "clearing memory");
    launch_probe(flag.data(), nullptr);
    check(cudaGetLastError(), "starting a kernel");
    check(cudaMemcpy(&value, flag.data(), sizeof value, cudaMemcpyDeviceToHost), "running a kernel");
    if (value != 1) fail_incomplete();
  }

  std::unique_ptr<Backend> make_worker(const Scheme& scheme, const Options& options) override;

  [[nodiscard]] int number() const { return number_; }

  [[nodiscard]] Station make_station() const {
    size_t free = 0;
    size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "reading its properties");
    return {Stream(epoch_), processors_, std::min(kMaxScratchBytes, free / kScratchShare)};
  }

  /// The first worker that needs a held set copies it, for all.
  const uint8_t* resident(const SequenceSet& set, Stream& stream) {
    const std::scoped_lock lock(mutex_);
    if (!held_.contains(set.identity())) {
      DeviceBuffer<uint8_t> copy;
      stream.upload(set.bytes(), copy);
      stream.wait();
      held_.emplace(set.identity(), std::move(copy));
    }
    return held_.at(set.identity()).data();
  }

 private:
  int number_;
  int processors_ = 0;
  Epoch epoch_;
  std::mutex mutex_;
  std::map<uint64_t, DeviceBuffer<uint8_t>> held_;
};

GridPolicy grid_policy(const Options& options) {
  GridPolicy policy = kGridPolicy;
  policy.enabled = !options.block_per_pair;
  return policy;
}

class Worker final : public Dispatcher {
 public:
  Worker(Card& card, const Scheme& scheme, const Options& options)
      : Dispatcher(scheme, grid_policy(options)),
        card_(card),
        station_(card.make_station()),
        pairs_(pair_scheme(), station_, options) {}

  [[nodiscard]] Activity activity() const override { return station_.stream.activity(); }

 private:
  Addresses place(const Sides& sides) override {
    select(card_.number());
    const auto address = [&](const SequenceSet& set, DeviceBuffer<uint8_t>& buffer) -> const uint8_t* {
      return set.held() ? card_.resident(set, station_.stream) : station_.stream.upload(set.bytes(), buffer);
    };
    const uint8_t* queries = address(*sides.queries, queries_);
    return {queries, sides.targets == sides.queries ? queries : address(*sides.targets, targets_)};
  }

  bool score_grid(const Grid& grid, const Selection& selection, size_t limit, Hits& hits) override {
    const auto [rows, columns] = place({grid.row_set, grid.column_set});
    return grids_.score(grid, rows, columns, selection, limit, hits);
  }
  void score_pairs(std::span<const Pair> pairs, std::span<int> scores) override { pairs_.score(pairs, scores); }
  void trace_pairs(const Traces& traces) override { pairs_.trace(traces); }

  Card& card_;
  Station station_;
  GridRunner grids_{station_};
  PairRunner pairs_;
  DeviceBuffer<uint8_t> queries_;
  DeviceBuffer<uint8_t> targets_;
};

std::unique_ptr<Backend> Card::make_worker(const Scheme& scheme, const Options& options) {
  select(number_);
  return std::make_unique<Worker>(*this, scheme, options);
}

}  // namespace

int count_devices() {
  int count = 0;
  check(cudaGetDeviceCount(&count), "starting");
  if (count == 0) check(cudaErrorNoDevice, "starting");
  return count;
}

std::string name_of(int device) { return properties_of(device).name; }

std::string describe(int device) {
  const cudaDeviceProp card = properties_of(device);
  std::ostringstream text;
  text << "sm_" << card.major << card.minor << ", " << std::fixed << std::setprecision(1)
       << static_cast<double>(card.totalGlobalMem) / (1 << 30) << " GiB";
  return text.str();
}

std::unique_ptr<Device> open(int device) {
  // A worker that waits for its card sleeps, and leaves the core to those that format.
  check(cudaInitDevice(device, cudaDeviceScheduleBlockingSync, cudaInitDeviceFlagsAreValid), "starting");
  select(device);
  return std::make_unique<Card>(device);
}

}  // namespace pairwave::gpu
