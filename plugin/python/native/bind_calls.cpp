#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "core/options/settings.hpp"
#include "plugin/python/native/bindings.hpp"
#include "plugin/python/native/keywords.hpp"
#include "plugin/python/native/matrix.hpp"
#include "plugin/python/native/process.hpp"
#include "plugin/python/native/texts.hpp"

namespace pairwave::python {
namespace {

/// When Python shuts down, it ends a daemon thread that asks for the GIL by unwinding its stack, which C++ does not
/// survive. Such a thread sleeps instead, as it does from Python 3.14 on.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      for (;;) pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

/// A job, and the sequences that it reads.
struct Task {
  Job job;
  InputTexts inputs;
};

std::string string_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// Each input is a path, or a name for messages and a collection.
void make_task(Task* task, const std::string& command, const std::map<std::string, nb::bytes>& options,
               const std::vector<std::pair<nb::bytes, std::optional<Collection>>>& inputs) {
  std::map<std::string, std::string> values;
  for (const auto& [name, value] : options) values[name] = string_of(value);
  Task made = {job_of(command, values)};
  for (const auto& [name, collection] : inputs) {
    made.job.input.files.push_back(string_of(name));
    made.inputs.push_back(collection ? collection->texts : nullptr);
  }
  new (task) Task(std::move(made));
}

using Open = std::function<std::unique_ptr<Destination>(JobRun&, const Deliver&)>;

std::unique_ptr<Call> start(const Task& task, const Open& open) {
  check(with_command_defaults(task.job));  // So that a stream fails where it is asked for.
  return std::make_unique<Call>([=](const Hooks& hooks, const Deliver& deliver) {
    run(task.job, hooks,
        {task.inputs, [&](JobRun& running) { return open(running, deliver); }, shared_hardware(), nullptr, true});
  });
}

std::unique_ptr<Call> start_table(const Task& task, bool stream) {
  const auto lacks_names = [](const auto& texts) { return texts && !texts->has_names(); };
  TableOptions options = {.stream = stream};
  if (task.job.output.columns.empty())
    options.by_index = {lacks_names(task.inputs.front()), lacks_names(task.inputs.back())};
  return start(task, [=](JobRun& run, const Deliver& deliver) { return make_table_builder(run, options, deliver); });
}

std::unique_ptr<Call> start_matrix(Task task, bool condensed) {
  task.job.output.format = "matrix";
  const MatrixOptions options = {condensed, condensed && !task.job.output.value};
  return start(task, [=](JobRun& run, const Deliver& deliver) { return make_matrix_builder(run, options, deliver); });
}

std::unique_ptr<Call> start_row(Task task) {
  task.job.output.align = true;
  return start(task, [](JobRun& /*run*/, const Deliver& deliver) { return make_row_builder(deliver); });
}

/// Writes the results as the command does, and none of the job's other files.
std::unique_ptr<Call> start_file(Task task, const nb::bytes& path, const std::optional<std::string>& format) {
  Job& job = task.job;
  job.output.path = string_of(path);
  job.output.format = format;
  if (!format_of(job.output).has(FormatType::kColumns)) job.output.columns.clear();
  job.reports = {};
  job.search.counts = job.cluster.counts = job.cluster.representatives = std::nullopt;
  return std::make_unique<Call>([=](const Hooks& hooks, const Deliver& /*deliver*/) {
    run(task.job, {.progress = hooks.progress, .stop = hooks.stop},
        {task.inputs, nullptr, shared_hardware(), nullptr, true});
  });
}

std::unique_ptr<Call> start_loading(const Task& task) {
  check_options(task.job);
  return std::make_unique<Call>([input = task.job.input](const Hooks& hooks, const Deliver& deliver) {
    deliver(load_texts(input.files.at(0), parser_options(input, without_repeats(hooks.warn)), hooks.stop));
  });
}

nb::object take(Call& call) {
  const std::optional<Product> product = call.take();
  if (!product) return nb::none();
  if (const auto* table = std::get_if<std::shared_ptr<Table>>(&*product)) return to_python(*table);
  if (const auto* matrix = std::get_if<std::shared_ptr<Array>>(&*product)) return to_python(*matrix);
  if (const auto* row = std::get_if<std::shared_ptr<Row>>(&*product)) return nb::cast(*row);
  return nb::cast(Collection{std::get<std::shared_ptr<const Texts>>(*product)});
}

std::vector<std::string> readable(std::vector<std::string> messages) {
  for (std::string& message : messages) message = Message(message).text;
  return messages;
}

using RowAndWarnings = std::pair<std::optional<std::shared_ptr<Row>>, std::vector<std::string>>;

/// Nothing if the pair needs a whole job.
std::optional<RowAndWarnings> align(Aligner& aligner, nb::handle query, nb::handle target) {
  const std::optional<std::string_view> query_text = view_of(query);
  const std::optional<std::string_view> target_text = view_of(target);
  if (!query_text || !target_text || !aligner.suits(query_text->size(), target_text->size())) return std::nullopt;
  const CallInProgress in_progress;
  const WithoutGil released;
  const Working working;
  std::vector<std::string> warnings;
  std::shared_ptr<Row> row =
      aligner.align(*query_text, *target_text, [&](const std::string& message) { warnings.push_back(message); });
  return RowAndWarnings(std::move(row), readable(std::move(warnings)));
}

void bind_collection(nb::module_& module) {
  nb::class_<Collection>(module, "Collection")
      .def_static("of_strings", collect_strings)
      .def_static("of_tokens", collect_tokens)
      .def_static("of_rows", collect_rows)
      .def("kept", kept)
      .def("__len__", [](const Collection& self) { return self.texts->size(); })
      .def("count_work", [](const Collection& self) {
        Encodings* encodings = self.texts->encodings();
        return encodings != nullptr ? encodings->count() : std::pair<size_t, size_t>();
      });
}

}  // namespace

void bind_calls(nb::module_& module) {
  using Released = nb::call_guard<WithoutGil>;
  bind_collection(module);
  nb::class_<Call>(module, "Call")
      .def("wait", &Call::wait, Released())
      .def("take", take)
      .def("take_warnings", [](Call& self) { return readable(self.take_warnings()); })
      .def("progress",
           [](Call& self) {
             const Progress progress = self.progress();
             return std::pair(progress.pairs, progress.share);
           })
      .def("close", &Call::close, Released());

  // A task keeps its list of inputs alive, and a call its task.
  const nb::keep_alive<0, 1> keeps_task;
  nb::class_<Task>(module, "Task")
      .def("__init__", make_task, nb::keep_alive<1, 4>())
      .def("start_table", start_table, keeps_task)
      .def("start_matrix", start_matrix, keeps_task)
      .def("start_row", start_row, keeps_task)
      .def("start_file", start_file, nb::arg("path"), nb::arg("format").none(), keeps_task)
      .def("start_loading", start_loading);

  nb::class_<Aligner>(module, "Aligner")
      .def("__init__",
           [](Aligner* self, const Task& task) {
             const CallInProgress in_progress;
             check(with_command_defaults(task.job));
             new (self) Aligner(task.job);
           })
      .def("align", align, nb::arg("query").none(), nb::arg("target").none());
}

}  // namespace pairwave::python
