// The backends under test.
#pragma once

#include <memory>
#include <stop_token>

#include "kernels/backend/scanner.hpp"

namespace pairwave::test {

struct Contender {
  enum class Kind : uint8_t { scalar, cpu, gpu, gpu_blocks, gpu_watched };

  std::string name;
  Kind kind = Kind::scalar;
  int64_t highway_target = 0;

  /// Whether it is a GPU that may use any of its kernels.
  [[nodiscard]] bool is_free_gpu() const { return kind == Kind::gpu || kind == Kind::gpu_watched; }
};

struct Resources {
  size_t trace_bytes = 0;  ///< Zero for plenty.
  int threads = 1;
  std::stop_token stop;
};

/// The scalar path, each Highway target that this processor runs, and the GPU if there is one.
std::vector<Contender> all_contenders();

/// Why there is no GPU among them, or nothing.
std::string gpu_absence();
/// With PAIRWAVE_REQUIRE_GPU=1, a test that needs a GPU fails without one, and does not skip.
bool gpu_is_required();

/// The backend keeps its Highway target until the next call.
std::unique_ptr<Backend> make_backend(const Contender& contender, const Scheme& scheme, const Resources& resources);

/// The same holds for a scanner. The scalar path has none.
std::unique_ptr<Scanner> make_scanner(const Contender& contender, const Scheme& scheme, std::span<const Probe> probes);

/// Closes the GPU, with its copies of held sequences.
void close_devices();

}  // namespace pairwave::test
