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
  refuse(input.literal && files != 2, "`--literal` needs two sequences" + given);
  const CommandType& command = type_of(job.command);
  const CommandType::Inputs& inputs = command.inputs;
  const size_t count = files + (job.search.patterns.empty() ? 0 : 1);
  refuse(count < inputs.least || count > inputs.most,
         std::string(command.name) + " needs " + std::string(inputs.needed) + given +
             (inputs.advice.empty() ? "" : "; ") + std::string(inputs.advice));
  const auto from_stdin = std::ranges::count(input.files, "-") + (input.list == "-" ? 1 : 0);
  refuse(!input.literal && from_stdin > 1, "standard input ('-') can be read only once");
}

void check_format(const Job& job) {
  const FormatType& format = format_of(job.output);
  const CommandType& command = type_of(job.command);
  if (command.has(format.commands)) return;
  std::string message =
      std::string(command.name) + " does not write " + std::string(format.name) + "; choose `-f` from";
  for (const FormatType& other : all_formats()) {
    if (command.has(other.commands)) (message += ' ') += other.name;
  }
  const bool wants_sequences = command.has(kFormsClusters) && format.name == "fasta";
  throw UsageError(message + (wants_sequences ? ", or give `--representatives FILE`" : ""));
}

}  // namespace

void check_options(const Job& job) {
  const CommandType& command = type_of(job.command);
  for (const OptionGroup& group : job_options()) {
    for (const Option& option : group.options) {
      if (!option.field.spell(job)) continue;
      const auto refuse_if = [&](bool wrong, const std::string& complaint) {
        refuse(wrong, "`--" + option.name + "` " + complaint);
      };
      refuse_if(!command.has(option.scope.commands),
                "is for " + commands_with(option.scope.commands) + ", not for " + std::string(command.name));
      for (const Rule rule : option.rules) {
        const std::string complaint = rule(job);
        refuse_if(!complaint.empty(), complaint);
      }
      refuse_if(option.has(Option::kChoosesRows) && format_of(job.output).has(FormatType::kSquare),
                "chooses rows, and a matrix has a value for every pair; use `-f tsv`");
    }
  }
}

void check(const Job& job) {
  check_options(job);
  check_files(job);
  check_format(job);
  refuse(type_of(job.command).has(kFormsClusters) && !has_threshold(job.rows),
         "cluster needs a threshold, such as `--min-similarity 0.97`, `--min-identity 0.9` or `--max-distance 1`");
}

}  // namespace pairwave
