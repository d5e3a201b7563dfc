#include "core/job/advice.hpp"

#include <filesystem>
#include <numeric>

#include "core/options/commands.hpp"
#include "core/options/options.hpp"
#include "core/output/file_names.hpp"
#include "core/scoring/names.hpp"

namespace pairwave {
namespace {

void advise_on_inputs(const Job& job, const std::deque<Input>& inputs, const Scoring& scoring, const Warn& warn) {
  if (job.input.literal) {
    std::error_code error;
    const auto file = std::ranges::find_if(
        job.input.files, [&](const std::string& word) { return std::filesystem::is_regular_file(word, error); });
    if (file != job.input.files.end()) warn("`--literal` compares the letters of " + quote(*file) + ", not that file");
    return;
  }
  if (!job.input.alphabet && !scoring.translated && scoring.alphabet.kind() == AlphabetKind::protein) {
    if (const auto dna = std::ranges::find_if(inputs, &Survey::looks_like_dna, &Input::survey); dna != inputs.end()) {
      warn(dna->name() + " looks like DNA, but is read as protein, because " +
           std::ranges::find_if(inputs, &Survey::has_protein_letter, &Input::survey)->name() +
           " has letters that DNA lacks; `--alphabet` chooses, and `--translate` reads DNA in frames");
    }
  }
  if (type_of(job.command).has(kFindsSites) && scoring.topology() == Topology::circular &&
      inputs.front().survey().mean_length() > inputs.back().survey().mean_length() &&
      inputs.back().survey().letters() > 0) {
    warn("the patterns are longer than the circles, and a hit that goes round more than once may get no row");
  }
  constexpr double kFarLonger = 4;
  // Genes are also sought in reads, so a local search looks swapped only if its patterns are longer than genes.
  constexpr double kLongestGene = 20'000;
  const Scheme& scheme = scoring.scheme;
  const double sought = (scheme.target_may_overhang() ? inputs.front() : inputs.back()).survey().mean_length();
  const double searched = (scheme.target_may_overhang() ? inputs.back() : inputs.front()).survey().mean_length();
  const bool one_sided = scheme.free_query.any() != scheme.free_target.any() ||
                         (type_of(job.command).has(kFindsSites) && sought > kLongestGene);
  if (one_sided && scoring.topology() == Topology::linear && searched > 0 && sought > kFarLonger * searched) {
    warn((job.scoring.free_ends ? "`--free-ends " + name_of(*job.scoring.free_ends) + '`' : "search") +
         " looks for long sequences inside short ones; the two inputs may be swapped");
  }
}

void advise_on_codes(const Job& job, const std::deque<Input>& inputs, const Scoring& scoring, const Warn& warn) {
  if (scoring.alphabet.kind() != AlphabetKind::dna || job.scoring.ambiguous) return;
  if (scoring.options.matrix) return;                           // It scores the codes.
  if (scoring.options.ambiguous != Ambiguous::literal) return;  // The mode, a preset or the command has chosen a rule.
  // A protein among DNA is about to be refused, and no rule for ambiguity codes would help.
  if (!job.input.alphabet && std::ranges::any_of(inputs, &Survey::has_protein_letter, &Input::survey)) return;
  const std::string rules = "; choose a rule with `--ambiguous literal`, iupac, query or never";
  const auto runs = [](const Input& input) { return input.survey().records_with_run_of_n(); };
  if (const auto input = std::ranges::find_if(inputs, &Survey::has_many_codes, &Input::survey); input != inputs.end()) {
    warn(input->name() + ": over 1% of the first letters are ambiguity codes such as N, and each equals only itself" +
         rules + ", or give `--alphabet protein`");
  } else if (inputs.size() == 1 || type_of(job.command).has(kOneSet)
                 ? std::transform_reduce(inputs.begin(), inputs.end(), uint64_t{0}, std::plus(), runs) > 1
                 : runs(inputs[0]) > 0 && runs(inputs[1]) > 0) {
    warn("a query and a target each hold a run of 20 N, and such runs match each other" + rules);
  }
}

void advise_on_mask(const std::deque<Input>& inputs, const Scoring& scoring, const Warn& warn) {
  const auto input = std::ranges::find_if(inputs, &Survey::is_all_lowercase, &Input::survey);
  if (scoring.options.mask != Mask::lowercase || input == inputs.end()) return;
  warn(input->name() + ": the first records are all in lower case, so `--mask lowercase` leaves nothing of them");
}

void advise_on_output_name(const Job& job, const Warn& warn) {
  const FormatType& format = format_of(job.output);
  if (!misleads(job.output.path, format)) return;
  warn(quote(job.output.path) + " gets " + std::string(format.name) + ", which is not what its name suggests");
}

}  // namespace

void warn_of_likely_mistakes(const Job& job, const JobInputs& inputs, const Scoring& scoring, const Warn& warn) {
  advise_on_codes(job, inputs.files(), scoring, warn);
  advise_on_mask(inputs.files(), scoring, warn);
  advise_on_inputs(job, inputs.files(), scoring, warn);
  if (!job.shard) advise_on_output_name(job, warn);
}

std::string with_remedy(const DeviceError& error) {
  // In the order of DeviceError::Remedy.
  constexpr std::array kRemedies = {"", "; or use `--device cpu`",
                                    "; choose another GPU with `--device gpu:N`, or use `--device cpu`",
                                    "; run pairwave doctor, and try another device"};
  return std::string(error.marked()) + kRemedies.at(static_cast<size_t>(error.remedy));
}

}  // namespace pairwave
