#include "core/input/input.hpp"

#include <algorithm>
#include <filesystem>

namespace pairwave {
namespace {

/// Reads a file through without keeping it, so that a record over the limit is refused before it fills the memory.
void check_lengths(const std::string& path, ParserOptions options) {
  std::error_code error;
  if (path == "-" || !std::filesystem::is_regular_file(path, error)) return;
  std::unique_ptr<ByteSource> source = open_bytes(path);
  const auto size = static_cast<double>(std::filesystem::file_size(path, error));
  if (source->expected_size() == size && size <= static_cast<double>(options.max_residues)) return;
  options.measure_only = true;
  const std::unique_ptr<Parser> parser = make_parser(std::move(source), options);
  for (RawRecord record; parser->next(record);) {
  }
}

}  // namespace

Input::Input(const std::string& path, bool tokens, const Warn& warn) {
  ParserOptions options{.tokens = tokens};
  options.on_large = [path, options] { check_lengths(path, options); };
  parser_ = make_parser(open_bytes(path), options);
  name_ = parser_->source().name();
  while (sample_.size() < kSampleSize && parser_->next(record_)) sample_.push_back(std::move(record_));
  if (sample_.size() < kSampleSize) parser_.reset();
  if (sample_.empty()) warn(name_ + " holds no records");
}

Input::Input(const std::string& name, const std::string& sequence) : name_("--literal"), sample_{{name, sequence}} {
  std::ranges::replace_if(
      sample_[0].text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
}

size_t Input::count_in_sample(std::string_view characters) const {
  std::array<uint8_t, 256> wanted = {};
  for (const char c : characters) wanted[static_cast<uint8_t>(c)] = 1;
  size_t count = 0;
  for (const RawRecord& record : sample_) {
    for (const char c : record.text) count += wanted[static_cast<uint8_t>(c)];
  }
  return count;
}

bool Input::looks_like_protein() const { return count_in_sample(Alphabet::kProteinOnly) > 0; }

bool Input::looks_like_dna() const {
  constexpr double kShareOfBases = 0.9;
  const double letters = mean_length() * static_cast<double>(sample_.size());
  return static_cast<double>(count_in_sample(Alphabet::kUsualInDna)) > kShareOfBases * letters;
}

double Input::mean_length() const {
  size_t letters = 0;
  for (const RawRecord& record : sample_) letters += record.text.size();
  return static_cast<double>(letters) / static_cast<double>(std::max<size_t>(1, sample_.size()));
}

double Input::expected_records() const {
  constexpr double kUsualHeader = 20;
  if (!parser_) return static_cast<double>(sample_.size());
  const double record_bytes = kUsualHeader + mean_length() * (sample_[0].qualities.empty() ? 1 : 2);
  return parser_->source().expected_size().value_or(INFINITY) / record_bytes;
}

void Input::start(Alphabet& alphabet, Treatment treatment) {
  treatment_ = std::move(treatment);
  encoder_.emplace(alphabet, name_, treatment_.warn_of_gaps);
  symbol_bytes_ = alphabet.symbol_bytes();
  if (treatment_.warn_of_codes) warn_of_codes(alphabet);
}

void Input::warn_of_codes(const Alphabet& alphabet) const {
  size_t letters = 0;
  size_t codes = 0;
  for (const RawRecord& record : sample_) {
    for (const char c : record.text) {
      const uint8_t symbol = alphabet.codes()[static_cast<uint8_t>(c)];
      letters += symbol < Alphabet::kSpecial ? 1 : 0;
      codes += symbol < Alphabet::kSpecial && symbol >= Alphabet::kPlainBases ? 1 : 0;
    }
  }
  if (100 * codes <= letters) return;
  treatment_.warn_of_codes(
      name_ +
      ": over 1% of the first letters are ambiguity codes such as N, and each equals only itself; choose a "
      "rule with --ambiguous literal, iupac, query or never, or give --alphabet protein");
}

bool Input::read(Records& records, Role role) {
  if (!sample_.empty()) {
    record_ = std::move(sample_.front());
    sample_.pop_front();
  } else if (!parser_ || !parser_->next(record_)) {
    parser_.reset();
    return false;
  }
  ++records_read_;
  if (record_.name.empty()) record_.name = "record_" + std::to_string(records_read_);
  if (!treatment_.unique_for.empty() && !names_.insert(record_.name).second) {
    throw InputError(name_ + ": record " + std::to_string(records_read_) + " repeats the name " + quote(record_.name) +
                     ", but " + treatment_.unique_for + " needs a name to identify one sequence");
  }
  if (records.size() == INT32_MAX) throw InputError(name_ + ": too many records to hold; split the file");
  if (records.size() == 0) records.origin = name_;

  encoder_->encode(record_, records.sequences);
  const uint32_t index = records.size() - 1;
  records.names.add(record_.name);
  records.residues += records.length(index);
  if (role == Role::query && treatment_.reverse) add_reverse_complement(records.sequences, records.reversed);
  if (role == Role::query && treatment_.qualities) records.qualities.add(record_.qualities);
  if (treatment_.fingerprint) {
    const auto* symbols = reinterpret_cast<const char*>(records.sequences.symbols(index));
    fingerprint_.add(record_.name).add({symbols, records.length(index) * symbol_bytes_}).add(record_.qualities);
  }
  return true;
}

Records Input::hold(Role role) {
  constexpr double kMostReserved = 64e6;
  Records records{.origin = name_};
  if (const double letters = expected_records() * (mean_length() + SequenceSet::kAlignment); letters < kMostReserved) {
    records.sequences.reserve(static_cast<size_t>(letters));
  }
  while (read(records, role)) {
  }
  records.sequences.hold();
  records.reversed.hold();
  names_.clear();
  return records;
}

std::optional<double> Input::progress() const {
  if (parser_) return parser_->source().progress();
  const auto done = static_cast<double>(records_read_);
  return sample_.empty() ? 1 : done / (done + static_cast<double>(sample_.size()));
}

}  // namespace pairwave
