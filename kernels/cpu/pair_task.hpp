// The headers that pair_task-inl.h needs. It cannot include them itself, because it is read inside a namespace.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <optional>

#include "kernels/cpu/close_pairs.hpp"
#include "kernels/cpu/lane_bands.hpp"
#include "kernels/cpu/long_matrix.hpp"
#include "kernels/cpu/renumbered_pair.hpp"
#include "kernels/cpu/tuning.hpp"
#include "kernels/cpu/vector_kernels.hpp"
#include "kernels/recurrence/walk.hpp"
#include "kernels/support/words.hpp"
