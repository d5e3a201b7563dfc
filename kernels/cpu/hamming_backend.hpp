#pragma once

#include "kernels/cpu/cpu_backend.hpp"

namespace pairwave::cpu {

/// What make_backend() gives for Mode::hamming.
std::unique_ptr<Backend> make_hamming_backend(const Scheme& scheme, Threads threads, std::stop_token stop);

}  // namespace pairwave::cpu
