// The conditions under which options make sense. Each is a Rule.
#pragma once

#include "core/scoring/numbers.hpp"
#include "pairwave/job.hpp"

namespace pairwave::rules {

std::string only_for_files(const Job& job);
std::string only_for_dna(const Job& job);
std::string needs_affine_mode(const Job& job);
std::string needs_local_mode(const Job& job);
std::string needs_global_mode(const Job& job);

// A command line cannot give a value outside these ranges, but a program can.
template <std::optional<int> ScoringOptions::*Cost>
std::string cost_in_range(const Job& job) {
  const int halves = (job.scoring.*Cost).value_or(0);
  return halves < 0 || halves > kMaxHalves ? "takes 0 to 2000 halves" : "";
}
template <auto Group, auto Ratio>
std::string ratio_in_range(const Job& job) {
  const auto [top, bottom] = (job.*Group.*Ratio).value();
  return top < 0 || bottom <= 0 || top > bottom ? "takes a fraction from 0 to 1" : "";
}

// These belong to one option each.
std::string alphabet(const Job& job);
std::string literal(const Job& job);
std::string name_column(const Job& job);
std::string mode(const Job& job);
std::string preset(const Job& job);
std::string free_ends(const Job& job);
std::string gap_costs(const Job& job);
std::string matrix(const Job& job);
std::string strand(const Job& job);
std::string translate(const Job& job);
std::string genetic_code(const Job& job);
std::string circular(const Job& job);
std::string split(const Job& job);
std::string ambiguous(const Job& job);
std::string output(const Job& job);
std::string align(const Job& job);
std::string columns(const Job& job);
std::string no_header(const Job& job);
std::string value(const Job& job);
std::string max_snps(const Job& job);
std::string min_similarity(const Job& job);
std::string top(const Job& job);
std::string top_by(const Job& job);
std::string keep_ties(const Job& job);
std::string keep_unmatched(const Job& job);
std::string exact_letters(const Job& job);
std::string representatives(const Job& job);
std::string counts(const Job& job);
std::string stats(const Job& job);
std::string multiqc(const Job& job);
std::string region(const Job& job);
std::string kernel(const Job& job);
std::string shard(const Job& job);

}  // namespace pairwave::rules
