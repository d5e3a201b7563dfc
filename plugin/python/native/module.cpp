// The extension module _pairwave. It is private: the package pairwave is what users import.
#include <htslib/hts_log.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <nanobind/stl/string_view.h>
#include <csignal>

#include "core/output/columns.hpp"
#include "core/system/version.hpp"
#include "plugin/cli/process.hpp"
#include "plugin/python/native/bindings.hpp"
#include "plugin/python/native/keywords.hpp"
#include "plugin/python/native/process.hpp"

namespace pairwave::python {
namespace {

namespace nb = nanobind;

template <class Error>
void bind_error(nb::module_& module, const char* name) {
  PyObject* type = PyErr_NewException(("_pairwave." + std::string(name)).c_str(), nullptr, nullptr);
  module.attr(name) = nb::handle(type);
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* python_type) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Error& error) {
          // A message may quote any bytes of a file.
          PyErr_SetString(static_cast<PyObject*>(python_type), printable(error.what()).c_str());
        }
      },
      type);
}

/// Each has a name, the name of its value, its help, and the functions that take it.
auto describe_keywords() {
  std::vector<std::tuple<std::string, std::string, std::string, std::vector<std::string>>> all;
  for (const auto& [option, functions] : keywords())
    all.emplace_back(option->name, option->value, option->help, functions);
  return all;
}

/// Each has a name, and the Python type of its values.
auto describe_columns() {
  std::vector<std::pair<std::string, std::string>> all;
  for (const Column& column : all_columns()) {
    all.emplace_back(column.name, column.real_numbers != nullptr    ? "float"
                                  : column.whole_numbers != nullptr ? "int"
                                                                    : "str");
  }
  return all;
}

/// The command `pairwave` of a wheel. It imports nothing more, so that it starts quickly.
int run_command() {
  std::vector<std::string> words;
  for (const nb::handle word : nb::module_::import_("sys").attr("argv")) {
    const auto bytes = nb::steal<nb::bytes>(PyUnicode_EncodeFSDefault(word.ptr()));
    words.emplace_back(bytes.c_str(), bytes.size());
  }
  // Python ignores this signal, but a command must end quietly when its reader does.
  std::ignore = std::signal(SIGPIPE, SIG_DFL);
  return cli::run_as_process({words.begin() + 1, words.end()});
}

void bind(nb::module_& module) {
  hts_set_log_level(HTS_LOG_OFF);
  watch_process();
  // Objects that are still alive at exit are no fault of the user's.
  nb::set_leak_warnings(false);
  bind_error<UsageError>(module, "UsageError");
  bind_error<InputError>(module, "InputError");
  bind_error<DeviceError>(module, "DeviceError");
  bind_results(module);
  bind_calls(module);
  module.attr("version") = std::string(version());
  module.def("is_one_sided", [](std::string_view name) {
    return std::ranges::any_of(all_columns(),
                               [&](const Column& column) { return column.name == name && column.is_one_sided(); });
  });
  module.def("keywords", describe_keywords).def("columns", describe_columns).def("main", run_command);
}

}  // namespace
}  // namespace pairwave::python

NB_MODULE(_pairwave, module) { pairwave::python::bind(module); }
