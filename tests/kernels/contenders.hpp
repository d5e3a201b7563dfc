// The backends under test.
#pragma once

#include <memory>
#include <stop_token>

#include "kernels/backend.hpp"

namespace pairwave::test {

struct Contender {
  enum class Kind : uint8_t { scalar, cpu, gpu, gpu_blocks };

  std::string name;
  Kind kind = Kind::scalar;
  int64_t highway_target = 0;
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

/// The backend keeps its Highway target until the next call.
std::unique_ptr<Backend> make_backend(const Contender& contender, const Scheme& scheme, const Resources& resources);

/// Closes the GPU, with its copies of held sequences.
void close_devices();

}  // namespace pairwave::test
