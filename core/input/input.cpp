#include "core/input/input.hpp"

#include <algorithm>

namespace pairwave {

Input::Input(const std::string& path, bool tokens, const Warn& warn, const std::stop_token& stop)
    : file_(std::make_shared<InputFile>(path, stop)), path_(path), name_(file_->name()), tokens_(tokens), stop_(stop) {
  ParsedFile file(open_bytes(file_));
  if (tokens && &file.format != &kFasta) {
    throw InputError(name_ + ": --alphabet tokens needs FASTA, with the words under each '>' line");
  }
  while (survey_.records() < Survey::kRecords && file.parser->seek()) file.parser->read(survey_);
  if (survey_.records() == 0) warn(name_ + " holds no records");

  const double size = file.chunks.source().expected_size().value_or(INFINITY);
  const bool whole = survey_.records() < Survey::kRecords;
  expected_records_ = whole ? static_cast<double>(survey_.records()) : size / survey_.mean_bytes();
  const bool small_and_plain = size == file_->size() && size <= kMaxResidues;
  lengths_checked_ = whole || small_and_plain || !file_->size() || path == "-";
}

Input::Input(std::string name, std::string sequence, bool tokens)
    : typed_{std::move(name), std::move(sequence)}, name_("--literal"), tokens_(tokens) {
  read_text(typed_.name, typed_.sequence, survey_);
}

/// Reads the file through without keeping it, so that a record over the limit is refused before it fills the memory.
void Input::check_lengths() {
  if (std::exchange(lengths_checked_, true)) return;
  ParsedFile file(open_bytes(path_, stop_));
  for (Survey survey(name_, tokens_); file.parser->seek();) file.parser->read(survey);
}

void Input::start(Alphabet& alphabet, Treatment treatment, Context& context) {
  treatment_ = std::move(treatment);
  const Encoder::Options options = {.qualities = treatment_.qualities || treatment_.fingerprint,
                                    .warn_of_gaps = treatment_.warn_of_gaps,
                                    .on_large = [this] { check_lengths(); }};
  if (file_) {
    std::unique_ptr<ByteSource> source = open_bytes(file_);
    file_->stop_keeping();
    reader_ = std::make_unique<RecordReader>(std::move(source), alphabet, options, context.pool(), context.memory());
  } else {
    typed_records_ = std::make_shared<Records>(name_);
    Encoder encoder(alphabet, options, *typed_records_);
    read_text(typed_.name, typed_.sequence, encoder);
  }
}

void Input::hurry(bool ahead) {
  if (reader_) reader_->hurry(ahead);
}

Block Input::next() {
  const std::shared_ptr<Records> records = reader_ ? reader_->next() : std::move(typed_records_);
  if (!records) return nullptr;
  if (records->names.has_empty()) name_the_unnamed(*records);
  if (!treatment_.unique_for.empty()) require_unique_names(*records);
  if (treatment_.fingerprint) add_to_fingerprint(*records);
  if (!treatment_.qualities) records->qualities.clear();
  records_read_ += records->size();
  return records;
}

void Input::name_the_unnamed(Records& records) const {
  StringList names;
  for (uint32_t k = 0; k < records.size(); ++k) {
    names.add(records.names[k].empty() ? "record_" + std::to_string(records_read_ + k + 1) : records.names[k]);
  }
  records.names = std::move(names);
}

void Input::require_unique_names(const Records& records) {
  for (uint32_t k = 0; k < records.size(); ++k) {
    if (names_.emplace(records.names[k]).second) continue;
    throw InputError(name_ + ": record " + std::to_string(records_read_ + k + 1) + " repeats the name " +
                     quote(records.names[k]) + ", but " + treatment_.unique_for +
                     " needs a name to identify one sequence");
  }
}

void Input::add_to_fingerprint(const Records& records) {
  const size_t symbol_bytes = tokens_ ? sizeof(uint32_t) : 1;
  for (uint32_t k = 0; k < records.size(); ++k) {
    const auto* symbols = reinterpret_cast<const char*>(records.sequences.symbols(k));
    fingerprint_.add(records.names[k]).add({symbols, records.length(k) * symbol_bytes}).add(records.qualities[k]);
  }
}

Records Input::hold() {
  constexpr double kMostReserved = 64e6;
  const double bytes = expected_records_ * (survey_.mean_length() + SequenceSet::kAlignment);
  Records records = pairwave::hold(*this, bytes < kMostReserved ? static_cast<size_t>(bytes) : 0);
  reader_.reset();
  names_ = {};
  return records;
}

std::optional<double> Input::progress() const {
  if (reader_) return reader_->progress();
  return typed_records_ ? 0 : 1;
}

}  // namespace pairwave
