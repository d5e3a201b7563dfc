// Each check gives a backend some work, and returns its first difference from the oracle, or "".
#pragma once

#include "tests/kernels/workloads.hpp"

namespace pairwave::test {

/// What a Selection is made of. The checks judge pairs by this, with arithmetic of their own.
struct Filter {
  std::string name = "no threshold";
  SelectionOptions options;
  Identity identity = Identity::columns;
};

/// A rectangle of a workload's sequences.
struct Area {
  uint32_t first_query = 0;
  uint32_t last_query = 0;
  uint32_t first_target = 0;
  uint32_t last_target = 0;
  Shape shape = Shape::full;
  bool streamed = false;  ///< The queries come in a set of their own, which is not held.
};

std::string check_rectangle(Backend& backend, const Workload& workload, const Area& area, const Filter& filter = {});

/// `pairs` come with their right scores.
std::string check_scores(Backend& backend, const Workload& workload, std::span<const Hit> pairs,
                         const Filter& filter = {});
std::string check_alignments(Backend& backend, const Workload& workload, std::span<const Hit> pairs,
                             const Filter& filter = {}, bool cigars = true);
/// Both for the workload's pairs, with the best windows handed on.
std::string check_both_steps(Backend& backend, const Workload& workload, std::span<Span> windows);
/// Both at once. Some of the pairs must be long enough for the backend to take the offer.
std::string check_one_pass(Backend& backend, const Workload& workload, std::span<const Hit> pairs,
                           const Filter& filter = {});

/// Each pair of the area, with its right score.
std::vector<Hit> pairs_in(const Workload& workload, const Area& area);

}  // namespace pairwave::test
