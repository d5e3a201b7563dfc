#pragma once

#include "core/search/sites/probes.hpp"

namespace pairwave::search {

/// How each needle is looked for: through the index, by a device's scan or, if no probe is rare, at every position.
struct Strategy {
  ProbeList indexed;
  int key_length = 0;  ///< The letters that the index looks up at once.
  size_t expected_keys = 0;
  ProbeList scanned;
  std::vector<uint32_t> everywhere;
  double cost = 0;  ///< For each letter of the targets, in nanoseconds on one core.
};

/// One way in which a device can scan.
struct ScanCost {
  int longest_probe;
  int probes_per_pass;
  double per_pass;  ///< In the unit of Strategy::cost.
};

struct Circumstances {
  std::vector<ScanCost> scans;
  double letters;  ///< In all targets.
  size_t max_keys;
  bool exhaustive;  ///< Allows no index, and no probe but a whole needle.
};

/// Picks the cheapest by estimates. No result depends on them.
Strategy choose_strategy(const Patterns& patterns, const Circumstances& circumstances);

}  // namespace pairwave::search
