#include "core/input/survey.hpp"

#include <charconv>

#include <algorithm>

#include "core/input/annotations.hpp"
#include "core/input/field_reader.hpp"
#include "kernels/cpu/encode.hpp"

namespace pairwave {
namespace {

/// A stretch of this length is no accident.
constexpr size_t kTelling = 20;

/// Leaves the parser in the middle of a record.
struct Enough {};

/// A whole genome may come as one piece, and a single N should not slow all of it down.
constexpr size_t kStretch = 512;

/// The encoder's fast path tells this far sooner than counting each character would.
bool only_plain_bases(std::string_view stretch) {
  static constexpr auto kCodes = [] {
    std::array<uint8_t, 256> codes = {};
    codes.fill(Alphabet::kForeign);
    for (const char base : std::string_view("ACGTacgt")) codes.at(base) = 0;
    return codes;
  }();
  std::array<uint8_t, kStretch> symbols;
  return cpu::encode_letters(kCodes, stretch, symbols.data());
}

}  // namespace

bool Survey::take(Parser& parser) {
  constexpr uint64_t kLettersOfGlance = uint64_t{1} << 22;
  if (depth_ == Depth::glance) enough_ = kLettersOfGlance;
  try {
    while (records_ < kRecords && parser.seek()) parser.read(*this);
  } catch (const Enough&) {
    end(false);
    return false;
  }
  return records_ < kRecords;
}

void Survey::begin(const Start& start) {
  constexpr size_t kUsualPunctuation = 8;
  name_ = start.name;
  line_ = start.line;
  residues_before_ = residues_;
  unusual_before_ = residues_ - usual_in_dna();
  run_ = 0;
  has_run_ = false;
  has_descriptions_ = has_descriptions_ || trimmed(start.header).size() > start.name.size();
  other_bytes_ += std::max(start.name.size(), start.header.size()) + kUsualPunctuation;
  if (records_ >= kRecords) return;
  if (records_ == 0) columns_.assign(start.columns.begin(), start.columns.end());
  for (size_t k = 0; records_ == 0 && k < columns_.size(); ++k) note_field(columns_[k]);
  for_each_annotation(start.header.empty() ? start.name : start.header,
                      [&](std::string_view key, std::string_view /*value*/) { note_field(key); });
  note_end_of_name();
}

void Survey::add_tags(std::string_view piece) {
  for_each_tag(piece, [&](std::string_view name, std::string_view /*value*/) { note_field(name); });
}

void Survey::note_field(std::string_view name) {
  // A header may have any number of them, and each is compared with all others.
  constexpr size_t kMostAnnotations = 1000;
  if (fields_.size() < columns_.size() + kMostAnnotations &&
      std::ranges::none_of(fields_, std::bind_front(is_same_field, name)))
    fields_.emplace_back(name);
}

void Survey::note_end_of_name() {
  const size_t underscore = name_.rfind('_');
  uint64_t end = 0;
  const auto [stop, error] = std::from_chars(name_.data() + (underscore + 1), name_.data() + name_.size(), end);
  ends_never_rise_ = ends_never_rise_ && underscore != std::string::npos && error == std::errc() &&
                     stop == name_.data() + name_.size() && end <= last_end_;
  ends_differ_ = ends_differ_ || (records_ > 0 && end != last_end_);
  last_end_ = end;
}

void Survey::add_sequence(std::string_view piece) {
  sequence_bytes_ += piece.size();
  if (tokens_) {
    for (const char c : piece) residues_ += !std::exchange(in_token_, !is_blank(c)) && !is_blank(c) ? 1 : 0;
  } else {
    for (size_t at = 0; at < piece.size(); at += kStretch) count(piece.substr(at, kStretch));
  }
  if (depth_ == Depth::sample) add_to_sample(piece);
  has_uppercase_ = has_uppercase_ || std::ranges::any_of(piece, [](char c) { return c >= 'A' && c <= 'Z'; });
  if (std::cmp_greater(residues_ - residues_before_, max_residues_)) {
    refuse_length(place_of_record(origin_, line_, name_), max_residues_);
  }
  if (residues_ > enough_) throw Enough();
}

void Survey::count(std::string_view piece) {
  if (only_plain_bases(piece)) {
    counts_['A'] += piece.size();
    residues_ += piece.size();
    run_ = 0;
    return;
  }
  uint64_t letters = 0;
  size_t run = run_;
  size_t longest_run = 0;
  for (const char c : piece) {
    ++counts_[static_cast<uint8_t>(c)];
    if (c < '?') continue;
    ++letters;
    run = c == 'N' || c == 'n' ? run + 1 : 0;
    longest_run = std::max(longest_run, run);
  }
  residues_ += letters;
  run_ = run;
  has_run_ = has_run_ || longest_run >= kTelling;
}

void Survey::add_to_sample(std::string_view piece) {
  constexpr size_t kMostSampled = size_t{1} << 15;
  static const Alphabet dna(AlphabetKind::dna);
  for (const char c : piece.substr(0, kMostSampled - sampled_.size())) {
    if (const uint8_t code = dna.codes()[static_cast<uint8_t>(c)]; code < Alphabet::kSpecial) sampled_.push_back(code);
  }
}

void Survey::end(bool reversed) {
  if (depth_ == Depth::sample) {
    if (reversed) std::ranges::reverse(sampled_);
    if (reversed) std::ranges::transform(sampled_, sampled_.begin(), Alphabet::complement);
    sample_.add(sampled_, static_cast<int>(sampled_.size()));
    sampled_.clear();
  }
  ++records_;
  const bool only_usual = residues_ - usual_in_dna() == unusual_before_;
  plain_records_ += only_usual && residues_ - residues_before_ >= kTelling ? 1 : 0;
  records_with_run_ += has_run_ ? 1 : 0;
}

uint64_t Survey::count_of(std::string_view characters) const {
  uint64_t count = 0;
  for (const char c : characters) count += counts_[static_cast<uint8_t>(c)];
  return count;
}

bool Survey::has_many_codes() const {
  const uint64_t codes = count_of("RYSWKMBDHVNX?ryswkmbdhvnx");
  return 100 * codes > codes + count_of("ACGTUacgtu");
}

}  // namespace pairwave
