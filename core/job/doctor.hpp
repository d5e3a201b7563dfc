#pragma once

#include <ostream>

namespace pairwave {

/// Lists the CPU and the GPUs, and tests each. Returns false if one that is there fails.
bool doctor(std::ostream& out);

}  // namespace pairwave
