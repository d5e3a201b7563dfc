#pragma once

#include <functional>
#include <memory>

#include "kernels/backend/backend.hpp"

namespace pairwave {

/// A backend that takes both strands. If only one end of the query is free, the reverse complement has the other one
/// free, so each strand gets a backend of its own.
std::unique_ptr<Backend> for_both_strands(const Scheme& scheme,
                                          const std::function<std::unique_ptr<Backend>(const Scheme&)>& make);

}  // namespace pairwave
