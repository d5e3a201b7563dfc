// The kinds of value that options take. A UsageError from here says what was expected.
#pragma once

#include <span>

#include "core/scoring/names.hpp"
#include "pairwave/job.hpp"

namespace pairwave {

size_t parse_index(const std::string& text, std::span<const char* const> choices);

template <class Enum>
Enum parse_choice(const std::string& text) {
  return static_cast<Enum>(parse_index(text, kNames<Enum>));
}

std::string parse_text(const std::string& text);
std::string parse_letters(const std::string& text);
std::vector<std::string> parse_words(const std::string& text);
std::optional<AlphabetKind> parse_alphabet(const std::string& text);
FreeEnds parse_free_ends(const std::string& text);
bool parse_kernel(const std::string& text);
void parse_device(const std::string& text, RunOptions& options);

int parse_reward(const std::string& text);
int parse_penalty(const std::string& text);
/// One penalty, or two with a comma.
std::pair<int, std::optional<int>> parse_gap_costs(const std::string& text);
Fraction parse_number(const std::string& text);
Fraction parse_ratio(const std::string& text);
std::vector<Fraction> parse_shares(const std::string& text);
int parse_genetic_code(const std::string& text);
double parse_evalue(const std::string& text);
int64_t parse_count(const std::string& text);
int64_t parse_positive(const std::string& text);
int parse_threads(const std::string& text);
size_t parse_size(const std::string& text);
Region parse_region(const std::string& text);
Shard parse_shard(const std::string& text);

}  // namespace pairwave
