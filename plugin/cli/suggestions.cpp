#include "plugin/cli/suggestions.hpp"

#include <algorithm>

#include "core/scoring/numbers.hpp"
#include "core/scoring/scoring.hpp"
#include "kernels/scalar/scalar.hpp"
#include "plugin/cli/options.hpp"

namespace pairwave::cli {
namespace {

struct Foreign {
  std::string_view name;
  std::string_view ours;  ///< Empty for an input file.
};

/// Of BLAST, DIAMOND, VSEARCH and EMBOSS.
constexpr auto kForeign = std::to_array<Foreign>({
    {"query", ""},
    {"subject", ""},
    {"target", ""},
    {"db", ""},
    {"in", ""},
    {"input", ""},
    {"asequence", ""},
    {"bsequence", ""},
    {"out", "output"},
    {"outfile", "output"},
    {"outfmt", "format"},
    {"aformat", "format"},
    {"task", "mode"},
    {"reward", "match"},
    {"penalty", "mismatch"},
    {"datafile", "matrix"},
    {"evalue", "max-evalue"},
    {"id", "min-identity"},
    {"perc-identity", "min-identity"},
    {"query-cov", "min-query-coverage"},
    {"qcov-hsp-perc", "min-query-coverage"},
    {"max-target-seqs", "top"},
    {"maxaccepts", "top"},
    {"num-threads", "threads"},
});

/// "-outfmt6" and "--max_distance=3" give "outfmt" and "max-distance".
std::string stem_of(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of('-'), word.size()));
  std::string stem(word.substr(0, word.find_first_of("=0123456789")));
  std::ranges::replace(stem, '_', '-');
  return stem;
}

int edit_distance(std::string_view a, std::string_view b) {
  static const Scheme scheme = Scoring({.mode = Mode::edit}, AlphabetKind::tokens).scheme;
  const std::vector<uint32_t> rows(a.begin(), a.end());
  const std::vector<uint32_t> columns(b.begin(), b.end());
  const Pair pair = {reinterpret_cast<const uint8_t*>(rows.data()), reinterpret_cast<const uint8_t*>(columns.data()),
                     static_cast<int>(a.size()), static_cast<int>(b.size()), kRejected};
  return -scalar::compare(scheme, pair, {}, false).score;
}

/// The option that is a few typos from `stem`, or else all that overlap with it.
std::string options_like(const std::string& stem) {
  constexpr int kLettersPerTypo = 4;
  int fewest_typos = static_cast<int>(stem.size()) / kLettersPerTypo + 1;
  std::string closest;
  std::string overlapping;
  for (const auto& [name, option] : options_by_name()) {
    if (const int typos = edit_distance(stem, name); typos < fewest_typos) {
      fewest_typos = typos;
      closest = "--" + name;
    }
    if (stem.size() > 2 && (name.find(stem) != std::string::npos || stem.starts_with(name))) {
      overlapping += (overlapping.empty() ? "--" : " or --") + name;
    }
  }
  return closest.empty() ? overlapping : closest;
}

}  // namespace

std::string suggest_option(std::string_view word) {
  const std::string stem = stem_of(word);
  const auto* foreign = std::ranges::find(kForeign, stem, &Foreign::name);
  if (foreign != kForeign.end() && foreign->ours.empty()) {
    return "files follow the command, as in pairwave cross QUERIES TARGETS";
  }
  const std::string names = foreign != kForeign.end() ? "--" + std::string(foreign->ours) : options_like(stem);
  return names.empty() ? "" : "did you mean " + names + '?';
}

std::string suggest_command(std::string_view word) {
  constexpr int kMostTypos = 2;
  const auto typos = [&](const CommandHelp& command) { return edit_distance(word, command.name); };
  const CommandHelp& closest = *std::ranges::min_element(commands(), {}, typos);
  if (word.size() > kMostTypos && typos(closest) <= kMostTypos)
    return "did you mean " + std::string(closest.name) + '?';
  return "start with pairs, cross, all, search, cluster, merge or doctor";
}

bool lacks_second_dash(std::string_view word) {
  if (!word.starts_with('-') || word.starts_with("--")) return false;
  const std::string stem = stem_of(word);
  return options_by_name().contains(stem) || std::ranges::find(kForeign, stem, &Foreign::name) != kForeign.end();
}

std::string suggest_for_value(std::string_view option, std::string_view value) {
  const std::optional<Fraction> number = parse_decimal(value);
  if (option == "identity" && number) return "for a threshold, use --min-identity";
  if (option == "max-distance" && number && number->top > 0) return "for a share of the length, use --min-similarity";
  const bool semiglobal = value.starts_with("semi") || value == "glocal" || value == "overlap" || value == "infix";
  return option == "mode" && semiglobal ? "add --free-ends to -m edit or -m global" : "";
}

}  // namespace pairwave::cli
