// Each function adds one part of the module.
#pragma once

#include <nanobind/nanobind.h>

#include "plugin/python/native/call.hpp"

namespace pairwave::python {

void bind_results(nanobind::module_& module);
void bind_calls(nanobind::module_& module);

/// The Python object for what a call has made.
nanobind::object to_python(const std::shared_ptr<Table>& table);
nanobind::object to_python(const std::shared_ptr<Array>& matrix);

/// Bytes that are not UTF-8 become lone surrogates, as in Python's file names.
nanobind::str to_python(std::string_view text);

}  // namespace pairwave::python
