// When the relaxed local score (kernels/recurrence/relaxed-inl.h) is worth computing before the real one.
#pragma once

#include <functional>
#include <optional>

#include "kernels/backend/backend.hpp"

namespace pairwave {

/// Whether a pair with this score, by its indices in the sides, would have to be scored exactly.
using Passes = std::function<bool(const Hit&)>;

/// The Rectangle::relaxed_block with which such pairs cost least, by a sample of them. That is 0 if too many pass.
/// Nothing if the whole job, of so many cells, does not repay a sample.
std::optional<int> choose_relaxed_block(const Scheme& scheme, const Sides& sides, double cells, const Passes& passes);

}  // namespace pairwave
