// Lends a table to other libraries through Arrow's C stream interface, without copying it.
#pragma once

#include <nanobind/nanobind.h>

#include "plugin/python/native/table.hpp"

namespace pairwave::python {

/// The capsule that `__arrow_c_stream__` returns. The table lives until the last of its borrowers is gone.
nanobind::capsule arrow_stream(const std::shared_ptr<const Table>& table);

}  // namespace pairwave::python
