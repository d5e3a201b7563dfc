// For long pairs, counts of exact pieces tell the right strand, and usually prove that the other cannot beat it.
#pragma once

#include "core/filters/lead.hpp"
#include "core/sequences/records.hpp"
#include "core/system/for_each.hpp"

namespace pairwave {

/// Whether both strands are compared, and the batch's sequences are long enough to repay find_likely_strands().
bool tells_strands_apart(const Compared& compared);

/// Sets the favourite strand and the ceilings of each lead.
void find_likely_strands(const Compared& compared, std::span<Lead> leads, const ForEach& for_each);

}  // namespace pairwave
