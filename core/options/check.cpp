#include "core/engine/selector.hpp"
#include "core/options/options.hpp"
#include "core/options/values.hpp"
#include "core/output/format.hpp"

namespace pairwave {
namespace {

void refuse(bool wrong, const std::string& message) {
  if (wrong) throw UsageError(message);
}

void check_files(const Job& job) {
  const InputOptions& input = job.input;
  const size_t files = input.files.size();
  std::string given = files == 0 ? "" : ", but got";
  for (const std::string& file : input.files) given += ' ' + quote(file);
  refuse(input.literal && files != 2, "--literal needs two sequences" + given);
  refuse(job.command == Command::pairs && (files < 1 || files > 2),
         "pairs needs one or two files of sequences" + given);
  refuse(job.command == Command::cross && files != 2, "cross needs two files, the queries and the targets" + given);
  refuse(job.command == Command::all && files != 1, "all needs one file" + given + "; cross compares two");
  const bool typed = !job.search.patterns.empty();
  refuse(typed && files != 1, "with --pattern, search needs one file, the targets" + given);
  refuse(job.command == Command::search && !typed && files != 2,
         "search needs two files, the patterns and the targets" + given + "; --pattern takes a typed one");
  refuse(job.command == Command::cluster && files < 1, "cluster needs one or more files of sequences");
  const auto from_stdin = std::ranges::count(input.files, "-") + (input.list == "-" ? 1 : 0);
  refuse(!input.literal && from_stdin > 1, "standard input ('-') can be read only once");
}

void check_format(const Job& job) {
  const FormatType& format = format_of(job.output);
  if (format.suits(job.command)) return;
  std::string message = name_of(job.command) + " does not write " + std::string(format.name) + "; choose -f from";
  for (const FormatType& other : all_formats()) {
    if (other.suits(job.command)) (message += ' ') += other.name;
  }
  const bool wants_sequences = job.command == Command::cluster && format.name == "fasta";
  throw UsageError(message + (wants_sequences ? ", or give --representatives FILE" : ""));
}

}  // namespace

void check_options(const Job& job) {
  for (const OptionGroup& group : job_options()) {
    for (const Option& option : group.options) {
      if (!option.field.spell(job)) continue;
      if (group.command && group.command != job.command) {
        throw UsageError("--" + option.name + " is for " + name_of(*group.command));
      }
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
  check_format(job);
  refuse(job.command == Command::cluster && !has_threshold(job.rows),
         "cluster needs a threshold, such as --min-similarity 0.97, --min-identity 0.9 or --max-distance 1");
}

}  // namespace pairwave
