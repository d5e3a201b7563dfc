#pragma once

#include <vector>

#include "kernels/model/sequence_set.hpp"

namespace pairwave {

/// Patterns of one length that differ from the first in a few letters, as the alleles of a gene do. A filter does most
/// of its work once for them all.
using Family = std::vector<uint32_t>;

/// Each pattern that is not empty is in one.
std::vector<Family> families_of(const SequenceSet& patterns);

}  // namespace pairwave
