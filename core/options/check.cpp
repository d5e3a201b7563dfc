#include "core/options/options.hpp"
#include "core/output/format.hpp"

namespace pairwave {
namespace {

void check_files(const Job& job) {
  const auto refuse = [](bool wrong, const std::string& message) {
    if (wrong) throw UsageError(message);
  };
  const InputOptions& input = job.input;
  const size_t files = input.files.size();
  std::string given = files == 0 ? "" : ", but got";
  for (const std::string& file : input.files) given += ' ' + quote(file);
  refuse(input.literal && files != 2, "--literal needs two sequences" + given);
  refuse(job.command == Command::pairs && (files < 1 || files > 2),
         "pairs needs one or two files of sequences" + given);
  refuse(job.command == Command::cross && files != 2, "cross needs two files, the queries and the targets" + given);
  refuse(job.command == Command::all && files != 1, "all needs one file" + given + "; cross compares two");
  const auto from_stdin = std::ranges::count(input.files, "-") + (input.list == "-" ? 1 : 0);
  refuse(!input.literal && from_stdin > 1, "standard input ('-') can be read only once");
}

}  // namespace

void check_options(const Job& job) {
  for (const OptionGroup& group : job_options()) {
    for (const Option& option : group.options) {
      if (option.rules.empty() || !option.field.spell(job)) continue;
      for (const Rule rule : option.rules) {
        if (const std::string complaint = rule(job); !complaint.empty()) {
          throw UsageError("--" + option.name + ' ' + complaint);
        }
      }
    }
  }
}

void check(const Job& job) {
  check_options(job);
  check_files(job);
  format_of(job.output);
}

}  // namespace pairwave
