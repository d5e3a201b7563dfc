// The entry points of the Hamming code that is compiled once for each instruction set.
#pragma once

#include "kernels/cpu/collector.hpp"

namespace pairwave::cpu {

/// The kernels that a Hamming task used, as a set of bits.
enum HammingKernel : uint8_t { kHammingLanes = 1, kHammingVectors = 2, kHammingPlaces = 4 };

/// A pair's score and the first place that has it (see hamming.hpp), if it reaches its floor.
struct Placement {
  int score = kRejected;
  int place = 0;
};

/// A part of a grid in which all column sequences have one length, and every pair can be aligned.
struct HammingTask {
  size_t first_row;
  size_t last_row;
  size_t first_column;
  size_t last_column;
};

/// These return the set of HammingKernel bits that they used. They throw Cancelled soon after a stop request.
unsigned score_hamming_grid(const Grid& grid, const HammingTask& task, Collector& collector,
                            const std::stop_token& stop);
unsigned place_hamming_pairs(const Scheme& scheme, std::span<const Pair> pairs, std::span<Placement> placements,
                             const std::stop_token& stop);

}  // namespace pairwave::cpu
