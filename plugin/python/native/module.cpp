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

/// Raises the package's own class of this name.
template <class Thrown>
void bind_error(const char* name) {
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* class_name) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Thrown& error) {
          const Message message(error.marked());
          const nb::object type = nb::module_::import_("pairwave._errors").attr(static_cast<const char*>(class_name));
          const nb::object raised = type(message.text);
          raised.attr("keywords") = nb::tuple(nb::cast(message.keywords));
          PyErr_SetObject(type.ptr(), raised.ptr());
        }
      },
      const_cast<char*>(name));
}

/// Each has a name, the kind of its value, its choices, its help, and the functions that take it.
auto describe_keywords() {
  using Texts = std::vector<std::string>;
  std::vector<std::tuple<std::string, std::string, Texts, std::string, Texts>> all;
  for (const auto& [name, option, functions] : keywords())
    all.emplace_back(name, name_of(option->value.kind), option->value.choices, Message(option->help).text, functions);
  return all;
}

/// Each has a name, the Python type of its values, and whether every command has it.
auto describe_columns() {
  std::vector<std::tuple<std::string, std::string, bool>> all;
  for (const Column& column : all_columns()) {
    const char* type = column.real_numbers != nullptr ? "float" : column.whole_numbers != nullptr ? "int" : "str";
    all.emplace_back(column.name, type, column.commands() == kAnyCommand);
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
  bind_error<UsageError>("UsageError");
  bind_error<InputError>("InputError");
  bind_error<DeviceError>("DeviceError");
  bind_results(module);
  bind_calls(module);
  module.attr("version") = std::string(version());
  module.def("is_one_sided", [](std::string_view name) {
    const Column* column = column_named(name);
    return column != nullptr && column->side;
  });
  module.def("keywords", describe_keywords).def("columns", describe_columns).def("main", run_command);
}

}  // namespace
}  // namespace pairwave::python

NB_MODULE(_pairwave, module) { pairwave::python::bind(module); }
