#include "kernels/cuda/gpu_backend.hpp"

#include <algorithm>
#include <atomic>
#include <iomanip>
#include <list>
#include <mutex>
#include <sstream>

#include "kernels/cpu/hamming_backend.hpp"
#include "kernels/cuda/bundle_runner.hpp"
#include "kernels/cuda/grid_runner.hpp"
#include "kernels/cuda/hamming_list.hpp"
#include "kernels/cuda/pair_runner.hpp"
#include "kernels/cuda/probe.hpp"
#include "kernels/cuda/scanner.hpp"
#include "kernels/cuda/tuning.hpp"
#include "kernels/recurrence/hamming.hpp"

namespace pairwave::gpu {
namespace {

cudaDeviceProp properties_of(int device) {
  cudaDeviceProp properties = {};
  check(cudaGetDeviceProperties(&properties, device), "reading its properties");
  return properties;
}

void select(int device) { check(cudaSetDevice(device), "starting"); }

/// For destructors, which any thread may run. Without it, freeing memory would start the thread's default GPU.
void select_quietly(int device) noexcept {
  if (cudaSetDevice(device) != cudaSuccess) cudaGetLastError();
}

/// A GPU's copy of a held set. Its memory is freed by whichever comes first: the set's end, or this object's.
class ResidentSet {
 public:
  ResidentSet(int device, const SequenceSet& set, DeviceBuffer<uint8_t> copy)
      : device_(device), version_(set.version()), copy_(std::move(copy)), on_discard_(version_.discarded, Free{this}) {}

  [[nodiscard]] const SequenceSet::Version& version() const { return version_; }
  [[nodiscard]] const uint8_t* data() const { return copy_.data(); }
  [[nodiscard]] bool freed() const { return freed_; }

 private:
  struct Free {
    ResidentSet* self;
    void operator()() const noexcept {
      select_quietly(self->device_);
      self->copy_.release();
      self->freed_ = true;
    }
  };

  int device_;
  SequenceSet::Version version_;
  DeviceBuffer<uint8_t> copy_;
  std::atomic<bool> freed_ = false;
  /// Comes last, so that it is destroyed first. That waits for a call that another thread is making.
  std::stop_callback<Free> on_discard_;
};

class CudaDevice final : public Device {
 public:
  /// The device must be selected.
  explicit CudaDevice(int number) : number_(number) {
    DeviceBuffer<int> flag;
    int value = 0;
    check(cudaMemset(flag.reserve(1), 0, sizeof value), "clearing memory");
    int* address = flag.data();
    void* argument = &address;
    check(cudaLaunchKernel(probe_kernel(), dim3(1), dim3(1), &argument, 0, nullptr), "starting a kernel");
    check(cudaMemcpy(&value, flag.data(), sizeof value, cudaMemcpyDeviceToHost), "running a kernel");
    if (value != 1) fail_incomplete();
    if (attribute_of(number, cudaDevAttrKernelExecTimeout) != 0)
      launch_cells_ = kWatchedCellsPerProcessor * attribute_of(number, cudaDevAttrMultiProcessorCount);
  }
  ~CudaDevice() override { select_quietly(number_); }

  std::unique_ptr<Backend> make_backend(const Scheme& scheme, const Options& options) override;
  std::unique_ptr<Scanner> make_scanner(const Scheme& scheme, std::span<const Probe> probes,
                                        std::stop_token stop) override;

  void limit_launches(double cells) override { launch_cells_ = cells; }

  [[nodiscard]] std::string advice() const override {
    select(number_);
    cudaFuncAttributes code = {};
    check(cudaFuncGetAttributes(&code, probe_kernel()), "reading a kernel's properties");
    if (code.binaryVersion == code.ptxVersion) return "";
    return "this build has no machine code for it, so the driver compiles slower code at first use, which can take "
           "minutes; build with -DCMAKE_CUDA_ARCHITECTURES=" +
           std::to_string(code.binaryVersion);
  }

  [[nodiscard]] size_t resident_bytes() const override {
    const std::scoped_lock lock(mutex_);
    size_t bytes = 0;
    for (const ResidentSet& copy : resident_) bytes += copy.freed() ? 0 : copy.version().bytes;
    return bytes;
  }

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] Stream make_stream(const std::stop_token& stop) const {
    return {number_, epoch_, staging_, launch_cells_, stop};
  }

  /// The first backend that needs a held set copies it, for all.
  const uint8_t* resident(const SequenceSet& set, Stream& stream) {
    const std::scoped_lock lock(mutex_);
    resident_.remove_if([](const ResidentSet& copy) { return copy.freed(); });
    const auto found = std::ranges::find(resident_, set.version(), &ResidentSet::version);
    if (found != resident_.end()) return found->data();
    DeviceBuffer<uint8_t> copy;
    stream.upload(set.bytes(), copy);
    stream.wait();
    return resident_.emplace_back(number_, set, std::move(copy)).data();
  }

 private:
  int number_;
  Epoch epoch_;
  mutable StagingPool staging_;
  double launch_cells_ = INFINITY;
  mutable std::mutex mutex_;
  std::list<ResidentSet> resident_;
};

/// A backend's copies of the last two sets that it used and that are not held. A call needs at most two.
class RecentSets {
 public:
  /// Uploads the set, unless it is unchanged since the last time. The address that was returned before stays good.
  const uint8_t* place(const SequenceSet& set, Stream& stream) {
    const SequenceSet::Version version = set.version();
    if (newer_.version == version) return newer_.bytes.data();
    // The buffer of a discarded set is used again, so that a stream of batches needs only one.
    if (older_.version == version || !newer_.version.discarded.stop_requested()) std::swap(newer_, older_);
    if (newer_.version != version) {
      newer_.version = {};  // The upload may throw.
      stream.upload(set.bytes(), newer_.bytes);
      newer_.version = version;
    }
    return newer_.bytes.data();
  }

 private:
  struct Copy {
    SequenceSet::Version version;
    DeviceBuffer<uint8_t> bytes;
  };

  Copy newer_;
  Copy older_;
};

GridPolicy grid_policy(const Scheme& scheme, const Options& options) {
  GridPolicy policy = kGridPolicy;
  // The packed kernel has no registers to spare for a second gap cost.
  policy.enabled = !options.block_per_pair && !scheme.two_gap_costs();
  if (!scheme.unit_costs()) policy.overlaps_per_window = kOverlapsPerBundledWindow;
  if (scheme.mode == Mode::hamming) {
    policy.max_length = scheme.end_to_end() ? kLongestHammingGrid : kLongestHammingGridSearch;
  }
  return policy;
}

/// What every mode needs: a stream, the sequences on the GPU, and grids.
class GpuBackend : public Dispatcher {
 public:
  GpuBackend(CudaDevice& device, const Scheme& scheme, const Options& options)
      : Dispatcher(scheme, grid_policy(scheme, options), options.stop),
        device_(device),
        stream_(device.make_stream(options.stop)) {}

  [[nodiscard]] Activity activity() const override { return stream_.activity(); }

 protected:
  [[nodiscard]] Stream& stream() { return stream_; }
  /// The final class's destructor must call this, so that it comes before any memory is freed.
  void select_for_freeing() const noexcept { select_quietly(device_.number()); }

 private:
  Addresses place(const Sides& sides) override {
    select(device_.number());
    const auto address = [&](const SequenceSet& set) {
      return set.held() ? device_.resident(set, stream_) : recent_.place(set, stream_);
    };
    return {address(*sides.queries), address(*sides.targets)};
  }

  bool score_grid(const Grid& grid, const Selection& selection, size_t limit, Hits& hits) override {
    const auto [rows, columns] = place({grid.row_set, grid.column_set});
    return grids_.score(grid, rows, columns, selection, limit, hits);
  }

  CudaDevice& device_;
  Stream stream_;
  GridRunner grids_{stream_};
  RecentSets recent_;
};

/// For the modes that fill a matrix.
class MatrixBackend final : public GpuBackend {
 public:
  MatrixBackend(CudaDevice& device, const Scheme& scheme, const Options& options)
      : GpuBackend(device, scheme, options),
        scratch_{options.trace_bytes > 0 ? options.trace_bytes : stream().scratch_bytes()},
        pairs_(pair_scheme(), stream(), scratch_, options.block_per_pair) {
    if (!options.block_per_pair && suits_bundles(pair_scheme())) bundles_.emplace(pair_scheme(), stream(), scratch_);
  }
  ~MatrixBackend() override { select_for_freeing(); }

  bool try_score_and_align(const List& list, const Selection& selection, bool cigars, Alignments& alignments) override {
    const auto is_long = [&](const Hit& hit) {
      return pairs_.traces_while_scoring(list.sides.queries->length(hit.query), list.sides.targets->length(hit.target));
    };
    const bool may_bundle = std::ranges::adjacent_find(list.hits, {}, &Hit::query) != list.hits.end();
    return (may_bundle || std::ranges::any_of(list.hits, is_long)) &&
           GpuBackend::try_score_and_align(list, selection, cigars, alignments);
  }

 private:
  [[nodiscard]] bool traces_while_scoring(int m, int n) const override {
    return (bundles_ && can_trace_in_bundle(pair_scheme(), m, n)) || pairs_.traces_while_scoring(m, n);
  }
  [[nodiscard]] bool outruns_grid(const Rectangle& rectangle) const override {
    return rectangle.last_target - rectangle.first_target >= 2 * kBundlePairs;
  }

  void score_pairs(std::span<const Pair> pairs, std::span<int> scores) override {
    if (!bundles_ || !bundles_->try_score(pairs, scores)) return pairs_.score(pairs, scores);
    const std::vector<Pair> rest = unbundled(pairs);
    if (rest.empty()) return;
    std::vector<int> found(rest.size());
    pairs_.score(rest, found);
    put_back<int>(found, scores);
  }
  void trace_pairs(const Traces& traces) override {
    if (!bundles_ || !bundles_->try_trace(traces)) return pairs_.trace(traces);
    const std::vector<Pair> rest = unbundled(traces.pairs);
    if (rest.empty()) return;
    std::vector<Alignment> alignments(rest.size());
    std::vector<int> scores(traces.scores.empty() ? 0 : rest.size());
    pairs_.trace({rest, traces.selection, alignments, traces.runs, scores});
    put_back<Alignment>(alignments, traces.alignments);
    put_back<int>(scores, traces.scores);
  }

  /// The pairs that no bundle took.
  [[nodiscard]] std::vector<Pair> unbundled(std::span<const Pair> pairs) const {
    std::vector<Pair> rest;
    for (const uint32_t place : bundles_->left_out()) rest.push_back(pairs[place]);
    return rest;
  }
  /// Puts the results of those pairs in their places among all.
  template <class Result>
  void put_back(std::span<const Result> found, std::span<Result> results) const {
    for (size_t k = 0; k < found.size(); ++k) results[bundles_->left_out()[k]] = found[k];
  }

  Scratch scratch_;
  PairRunner pairs_;
  std::optional<BundleRunner> bundles_;
};

/// An alignment without gaps needs no records, so the calling thread makes it from the host's copy of the sequences.
class HammingBackend final : public GpuBackend {
 public:
  HammingBackend(CudaDevice& device, const Scheme& scheme, const Options& options)
      : GpuBackend(device, scheme, options),
        pairs_(pair_scheme(), stream(), options.block_per_pair),
        host_(cpu::make_hamming_backend(scheme, {}, options.stop)) {}
  ~HammingBackend() override { select_for_freeing(); }

  void align(const List& list, const Selection& selection, bool cigars, Alignments& alignments) override {
    host_->align(list, selection, cigars, alignments);
  }

 private:
  void score_pairs(std::span<const Pair> pairs, std::span<int> scores) override { pairs_.score(pairs, scores); }
  /// Only Dispatcher::align() would call this.
  void trace_pairs(const Traces& /*traces*/) override { fail_incomplete(); }

  HammingList pairs_;
  std::unique_ptr<Backend> host_;
};

class GpuScanner final : public Scanner {
 public:
  GpuScanner(const CudaDevice& device, const Scheme& scheme, std::span<const Probe> probes, const std::stop_token& stop)
      : device_(device.number()), stream_(device.make_stream(stop)), runner_(scheme, probes, stream_) {}
  ~GpuScanner() override { select_quietly(device_); }

  bool scan(const uint8_t* text, std::span<const Window> windows, size_t limit, Buffer<Mark>& marks) override {
    select(device_);
    return runner_.scan(text, windows, limit, marks);
  }
  [[nodiscard]] Activity activity() const override { return stream_.activity(); }

 private:
  int device_;
  Stream stream_;
  ScanRunner runner_;
};

std::unique_ptr<Scanner> CudaDevice::make_scanner(const Scheme& scheme, std::span<const Probe> probes,
                                                  std::stop_token stop) {
  select(number_);
  return std::make_unique<GpuScanner>(*this, scheme, probes, stop);
}

std::unique_ptr<Backend> CudaDevice::make_backend(const Scheme& scheme, const Options& options) {
  select(number_);
  // Such a pair takes less time to compare than to copy.
  if (scheme.mode == Mode::hamming && hamming::is_anchored(scheme))
    return cpu::make_hamming_backend(scheme, {}, options.stop);
  if (scheme.mode == Mode::hamming) return std::make_unique<HammingBackend>(*this, scheme, options);
  return std::make_unique<MatrixBackend>(*this, scheme, options);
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
  const cudaDeviceProp properties = properties_of(device);
  std::ostringstream text;
  text << "sm_" << properties.major << properties.minor << ", " << std::fixed << std::setprecision(1)
       << static_cast<double>(properties.totalGlobalMem) / (1 << 30) << " GiB";
  return text.str();
}

std::unique_ptr<Device> open(int device) {
  // A thread that waits for the GPU sleeps instead of spinning, which leaves its core to other work.
  check(cudaInitDevice(device, cudaDeviceScheduleBlockingSync, cudaInitDeviceFlagsAreValid), "starting");
  select(device);
  return std::make_unique<CudaDevice>(device);
}

}  // namespace pairwave::gpu
