#include "core/options/values.hpp"

#include <strings.h>

#include <charconv>
#include <cmath>
#include <sstream>

#include "core/input/line_reader.hpp"
#include "core/scoring/numbers.hpp"

namespace pairwave {
namespace {

[[noreturn]] void refuse(const std::string& text, const std::string& expected) {
  throw UsageError("takes " + expected + ", not " + quote(text));
}

std::optional<int64_t> whole_number(std::string_view text, int64_t lowest, int64_t highest) {
  const std::optional<Fraction> value = parse_decimal(text);
  if (!value || value->top % value->bottom != 0) return std::nullopt;
  const int64_t number = value->top / value->bottom;
  return number >= lowest && number <= highest ? std::optional(number) : std::nullopt;
}

template <class T>
T required(const std::optional<T>& value, const std::string& text, const std::string& expected) {
  if (!value) refuse(text, expected);
  return *value;
}

}  // namespace

size_t parse_index(const std::string& text, std::span<const char* const> choices) {
  std::string names;
  for (size_t k = 0; k < choices.size(); ++k) {
    if (strcasecmp(text.c_str(), choices[k]) == 0) return k;
    if (k > 0) names += k + 1 == choices.size() ? " or " : ", ";
    names += choices[k];
  }
  refuse(text, names);
}

std::string parse_text(const std::string& text) {
  if (text.empty()) refuse(text, "a name");
  return text;
}

std::string parse_letters(const std::string& text) {
  if (trimmed(text).empty()) refuse(text, "a sequence");
  return text;
}

std::vector<std::string> parse_words(const std::string& text) {
  std::vector<std::string> words;
  std::istringstream stream(text + ',');
  for (std::string word; std::getline(stream, word, ',');) words.emplace_back(trimmed(word));
  return words;
}

std::optional<AlphabetKind> parse_alphabet(const std::string& text) {
  const size_t index = parse_index(text, std::array{"auto", "dna", "protein", "tokens"});
  return index == 0 ? std::nullopt : std::optional(static_cast<AlphabetKind>(index - 1));
}

FreeEnds parse_free_ends(const std::string& text) {
  std::vector<const char*> names(kNames<FreeEnds>.begin(), kNames<FreeEnds>.end());
  names.insert(names.end(), kSingleEnds.begin(), kSingleEnds.end());
  FreeEnds ends = FreeEnds::none;
  for (const std::string& word : parse_words(text)) {
    const size_t index = parse_index(word, names);
    const size_t wholes = kNames<FreeEnds>.size();
    if (index == 0 && word != trimmed(text)) refuse(text, "either none or some ends");
    ends = ends | static_cast<FreeEnds>(
                      index < wholes ? index : static_cast<size_t>(FreeEnds::query_start) << (index - wholes));
  }
  return ends;
}

bool parse_kernel(const std::string& text) { return parse_index(text, std::array{"auto", "block"}) == 1; }

void parse_device(const std::string& text, RunOptions& options) {
  constexpr int64_t kMaxGpus = 1024;
  if (strncasecmp(text.c_str(), "gpu:", 4) != 0) {
    options.device = static_cast<DeviceKind>(parse_index(text, std::array{"auto", "cpu", "gpu", "gpu:0,2"}));
    return;
  }
  options.device = DeviceKind::gpu;
  for (const std::string& word : parse_words(text.substr(4))) {
    options.gpus.push_back(
        static_cast<int>(required(whole_number(word, 0, kMaxGpus), text, "GPU numbers, as in gpu:0,2")));
  }
}

int parse_reward(const std::string& text) {
  const std::optional<int> halves = parse_halves(text);
  if (!halves || *halves < 0) refuse(text, "a multiple of 0.5 from 0 to 1000");
  return *halves;
}

int parse_penalty(const std::string& text) {
  return std::abs(required(parse_halves(text), text, "a multiple of 0.5, at most 1000"));
}

std::pair<int, std::optional<int>> parse_gap_costs(const std::string& text) {
  const std::vector<std::string> words = parse_words(text);
  if (words.size() > 2) refuse(text, "one penalty, or two with a comma between them");
  return {parse_penalty(words[0]), words.size() == 2 ? std::optional(parse_penalty(words[1])) : std::nullopt};
}

Fraction parse_number(const std::string& text) { return required(parse_decimal(text), text, "a number"); }

Fraction parse_ratio(const std::string& text) {
  const bool percent = text.ends_with('%');
  const std::optional<Fraction> value =
      parse_decimal(std::string_view(text).substr(0, text.size() - (percent ? 1 : 0)));
  if (!value || value->top < 0 || value->value() > 100) refuse(text, "a fraction from 0 to 1, such as 0.97");
  if (!percent && value->top <= value->bottom) return *value;
  std::ostringstream suggestion;
  suggestion << value->value() / 100;
  throw UsageError("takes a fraction from 0 to 1, not " + quote(text) + "; did you mean " + suggestion.str() + '?');
}

std::vector<Fraction> parse_shares(const std::string& text) {
  std::vector<Fraction> shares;
  std::ranges::transform(parse_words(text), std::back_inserter(shares), parse_ratio);
  return shares;
}

int parse_genetic_code(const std::string& text) {
  return static_cast<int>(required(whole_number(text, 0, INT32_MAX), text, "a number, such as 11"));
}

double parse_evalue(const std::string& text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value) || value < 0) {
    refuse(text, "a number such as 1e-5");
  }
  return value;
}

int64_t parse_count(const std::string& text) {
  return required(whole_number(text, 0, INT64_MAX), text, "a whole number from 0");
}

int64_t parse_positive(const std::string& text) {
  return required(whole_number(text, 1, INT64_MAX), text, "a whole number from 1");
}

int parse_threads(const std::string& text) {
  constexpr int64_t kMaxThreads = 4096;
  return static_cast<int>(required(whole_number(text, 1, kMaxThreads), text, "a whole number from 1 to 4096"));
}

size_t parse_size(const std::string& text) {
  constexpr double kSmallest = 1 << 20;
  constexpr double kLargest = 1e18;
  const size_t unit_at = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<Fraction> value = parse_decimal(text.substr(0, unit_at));
  const std::string unit(trimmed(std::string_view(text).substr(unit_at)));
  double bytes = value && unit.empty() ? value->value() : 0;
  double scale = 1;
  for (const char letter : {'K', 'M', 'G', 'T'}) {
    scale *= 1024;
    for (const char* ending : {"", "B", "iB"}) {
      if (value && strcasecmp(unit.c_str(), (letter + std::string(ending)).c_str()) == 0)
        bytes = value->value() * scale;
    }
  }
  if (bytes < kSmallest || bytes > kLargest) refuse(text, "a size from 1M, such as 512M or 4G");
  return static_cast<size_t>(bytes);
}

Region parse_region(const std::string& text) {
  const std::string expected = "a slice such as :30, -30: or 16:28";
  const size_t colon = text.find(':');
  if (colon == std::string::npos) refuse(text, expected);
  const auto position = [&](const std::string& word) -> std::optional<int64_t> {
    if (word.empty()) return std::nullopt;
    return required(whole_number(word, -INT64_MAX, INT64_MAX), text, expected);
  };
  return {position(text.substr(0, colon)), position(text.substr(colon + 1))};
}

Shard parse_shard(const std::string& text) {
  constexpr int64_t kMaxShards = 1'000'000;
  const std::string expected = "I/N, with I from 1 to N";
  const size_t slash = text.find('/');
  if (slash == std::string::npos) refuse(text, expected);
  const int64_t count = required(whole_number(text.substr(slash + 1), 1, kMaxShards), text, expected);
  const int64_t index = required(whole_number(text.substr(0, slash), 1, count), text, expected);
  return {static_cast<uint32_t>(index - 1), static_cast<uint32_t>(count)};
}

}  // namespace pairwave
