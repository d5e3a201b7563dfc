#pragma once

#include <array>
#include <memory>

#include "kernels/backend/scanner.hpp"

namespace pairwave::cpu {

/// The lengths up to which probes fit in lanes of 16, 32 and 64 bits.
inline constexpr std::array kProbeLengths = {15, 31, 63};

/// How many probes of that length one pass along the text takes at once.
int probes_per_pass(int longest_probe);

/// Puts a probe in each lane. Any number of threads may call it at once. It notes no times in its activity.
std::unique_ptr<Scanner> make_scanner(const Scheme& scheme, std::span<const Probe> probes, std::stop_token stop = {});

}  // namespace pairwave::cpu
