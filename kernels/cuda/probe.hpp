#pragma once

namespace pairwave::gpu {

/// A kernel that takes the address of an int, and sets it to 1.
const void* probe_kernel();

}  // namespace pairwave::gpu
