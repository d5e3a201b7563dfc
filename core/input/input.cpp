#include "core/input/input.hpp"

#include <algorithm>

#include "kernels/support/errors.hpp"

namespace pairwave {
namespace {

/// A block of texts is small enough to be still in the cache when it is compared.
constexpr size_t kBlockBytes = size_t{1} << 18;
constexpr size_t kBlockRecords = size_t{1} << 13;

/// Goes on with a FASTA file whose first records are all empty, until one is not.
void require_a_sequence(Parser& parser, const std::string& name, bool tokens) {
  while (parser.seek()) {
    Survey more(name, tokens, Survey::Depth::glance);
    more.take(parser);
    if (!more.has_only_empty_records()) return;
  }
  refuse_empty_records(name);
}

}  // namespace

Input::Input(const std::string& path, ParserOptions options, const std::stop_token& stop, Survey::Depth depth)
    : file_(std::make_shared<InputFile>(path, stop)),
      path_(path),
      name_(file_->name()),
      options_(std::move(options)),
      stop_(stop),
      survey_(name_, options_.tokens, depth) {
  ParsedFile file(open_bytes(file_), without_warnings());
  if (options_.tokens && (&file.format == &kFastq || &file.format == &kSam || &file.format == &kBam)) {
    throw InputError(name_ + ": `--alphabet tokens` needs FASTA, with the words under each '>' line");
  }
  const bool whole = survey_.take(*file.parser);
  if (survey_.records() == 0) options_.warn(name_ + " holds no records");
  if (&file.format == &kFasta && survey_.has_only_empty_records())
    require_a_sequence(*file.parser, name_, options_.tokens);
  sam_header_ = file.parser->sam_header();

  const double size = file.chunks.source().expected_size().value_or(INFINITY);
  expected_records_ = whole ? static_cast<double>(survey_.records()) : size / survey_.mean_bytes();
  const bool small_and_plain = size == file_->size() && size <= kMaxResidues;
  lengths_checked_ = whole || small_and_plain || !file_->size() || path == "-";
  expects_long_records_ = depth == Survey::Depth::glance;
  file_->rest();
}

Input::Input(std::string name, std::shared_ptr<const Texts> texts, ParserOptions options, std::stop_token stop,
             Survey::Depth depth)
    : texts_(std::move(texts)),
      name_(std::move(name)),
      options_(std::move(options)),
      stop_(std::move(stop)),
      survey_(name_, options_.tokens, depth),
      expected_records_(static_cast<double>(texts_->size())),
      lengths_checked_(true) {
  for (size_t index = 0; index < std::min(texts_->size(), Survey::kRecords); ++index) texts_->read(index, survey_);
  if (texts_->size() == 0 && texts_->is_from_file()) options_.warn(name_ + " holds no records");
}

/// Warnings come from the pass that reads the records.
ParserOptions Input::without_warnings() const {
  ParserOptions options = options_;
  options.warn = ParserOptions().warn;
  return options;
}

/// Reads the file through without keeping it, so that a record over the limit is refused before it fills the memory.
void Input::check_lengths() {
  if (std::exchange(lengths_checked_, true)) return;
  ParsedFile file(open_bytes(path_, stop_), without_warnings());
  for (Survey survey(name_, options_.tokens); file.parser->seek();) file.parser->read(survey);
}

void Input::start(Alphabet& alphabet, Treatment treatment, Context& context) {
  treatment_ = std::move(treatment);
  alphabet_ = &alphabet;
  encoding_ = treatment_.encoding;
  encoding_.qualities = encoding_.qualities || treatment_.fingerprint;
  encoding_.headers = encoding_.headers || !treatment_.unique_for.empty();
  encoding_.on_large = [this] { check_lengths(); };
  // Reading a genome twice would double the time of a search, so no human chromosome counts as large there.
  if (expects_long_records_) encoding_.large = int64_t{1} << 28;
  options_.tags = encoding_.tags || (options_.tags && !encoding_.fields.empty());
  if (file_) {
    std::unique_ptr<ByteSource> source = open_bytes(file_);
    file_->stop_keeping();
    reader_ = std::make_unique<RecordReader>(std::move(source), options_, alphabet, encoding_, context.pool(),
                                             context.memory());
  } else if (is_kept() && alphabet.words().empty() && encoding_.fields.empty() && !encoding_.header_pattern &&
             !encoding_.skip_invalid) {
    // If another input has brought tokens already, those of the kept records would have other numbers.
    kept_ = texts_->encodings()->find(alphabet, treatment_.encoding, !treatment_.unique_for.empty(),
                                      [this] { return read_all(); });
    records_read_ = 0;
  }
}

std::shared_ptr<Records> Input::spare_block() {
  if (!spare_blocks_) spare_blocks_ = std::make_shared<SpareBlocks>();
  std::unique_ptr<Records> spare;
  if (!spare_blocks_->try_pop(spare)) spare = std::make_unique<Records>(name_);
  return {spare.release(), [spares = spare_blocks_](Records* used) {
            std::unique_ptr<Records> owned(used);
            if (owned->largest > kBlockBytes) return;
            owned->clear();
            spares->push(std::move(owned));
          }};
}

std::shared_ptr<Records> Input::encode_texts() {
  const size_t last = std::min<size_t>(texts_->size(), records_read_ + kBlockRecords);
  if (records_read_ == last) return nullptr;
  throw_if_cancelled(stop_);
  std::shared_ptr<Records> records = records_read_ == 0 ? std::make_shared<Records>(name_) : spare_block();
  // A block ends with the record that fills it.
  records->sequences.reserve(static_cast<size_t>(std::min(expected_bytes(), kBlockBytes + 2 * survey_.mean_length())));
  Encoder encoder(*alphabet_, encoding_, *records);
  for (size_t index = records_read_; index < last && records->sequences.bytes().size() < kBlockBytes; ++index) {
    texts_->read(index, encoder);
  }
  return records;
}

void Input::hurry(bool ahead) {
  if (reader_) reader_->hurry(ahead);
}

Block Input::next() {
  if (kept_) {
    if (records_read_ == kept_->records().size()) return nullptr;
    note_places(kept_->records());
    return {kept_, &kept_->records()};
  }
  const std::shared_ptr<Records> records = next_valid();
  if (!records) {
    warn_of_empty();
    return nullptr;
  }
  if (treatment_.groups != nullptr) treatment_.groups->number(*records, treatment_.brings_groups);
  if (!treatment_.unique_for.empty()) require_unique_names(*records);
  if (!treatment_.encoding.headers) records->headers.clear();
  if (treatment_.fingerprint) add_to_fingerprint(*records);
  if (!treatment_.encoding.qualities) records->qualities.clear();
  count_empty(*records);
  return records;
}

std::shared_ptr<Records> Input::next_valid() {
  while (std::shared_ptr<Records> records = reader_ ? reader_->next() : texts_ ? encode_texts() : nullptr) {
    if (records->names.has_empty()) name_the_unnamed(*records);
    for (uint64_t k = records->places.size(); encoding_.skip_invalid && k < records->size(); ++k)
      records->places.push_back(records_read_ + k);
    note_places(*records);
    if (!records->invalid.empty()) skip_invalid(*records);
    if (records->size() > 0) return records;
  }
  if (const uint64_t count = std::exchange(skipped_, 0); count > 0) {
    options_.warn(name_ + ": " + std::to_string(count) + (count == 1 ? " record has" : " records have") +
                  " a letter outside the alphabet, and " + (count == 1 ? "is" : "are") + " skipped; the first is " +
                  quote(first_skipped_));
  }
  return nullptr;
}

void Input::skip_invalid(Records& records) {
  if (skipped_ == 0) first_skipped_ = records.names[records.invalid[0]];
  skipped_ += records.invalid.size();
  Records valid{.origin = records.origin};
  records.invalid.push_back(records.size());
  for (uint32_t first = 0; const uint32_t invalid : records.invalid) {
    if (first < invalid) valid.append(records, first, invalid);
    first = invalid + 1;
  }
  records = std::move(valid);
}

void Input::note_places(const Records& records) {
  records_read_ += records.size();
  places_read_ = records.places.empty() ? records_read_ : records.places.back() + 1;
}

void Input::count_empty(const Records& records) {
  const std::span<const int> lengths = records.sequences.lengths();
  const auto count = std::ranges::count(lengths, 0);
  if (count > 0 && empty_records_ == 0) first_empty_ = records.names[std::ranges::find(lengths, 0) - lengths.begin()];
  empty_records_ += count;
}

/// Empty sequences are valid, but they all equal each other, and mostly come from a file that was saved wrongly.
void Input::warn_of_empty() {
  const uint64_t count = std::exchange(empty_records_, 0);
  if (count == 0 || (texts_ && !texts_->is_from_file())) return;
  const std::string which =
      count == 1 ? "record " + quote(first_empty_) + " has"
                 : std::to_string(count) + " records, of which the first is " + quote(first_empty_) + ", have";
  options_.warn(name_ + ": " + which + " no sequence; one on the header's own line, or after '#', is not read");
}

void Input::name_the_unnamed(Records& records) const {
  const Numbering numbering = {records_read_};
  for (StringList* list : {&records.names, &records.headers}) {
    StringList named;
    for (uint32_t k = 0; k < list->size(); ++k) {
      named.add((*list)[k].empty() ? "record_" + std::to_string(numbering(records, k) + 1) : (*list)[k]);
    }
    *list = std::move(named);
  }
}

void Input::require_unique_names(const Records& records) {
  for (uint32_t k = 0; k < records.size(); ++k) {
    const uint64_t header = Fingerprint().add(records.headers[k]).value();
    const auto [earlier, added] = names_.emplace(records.names[k], header);
    if (added) continue;
    const bool helps = earlier->second != header && !treatment_.encoding.full_names;
    throw InputError(name_ + ": record " + std::to_string(Numbering{records_read_ - records.size()}(records, k) + 1) +
                     " repeats the name " + quote(records.names[k]) + ", but " + treatment_.unique_for +
                     " needs a name to identify one sequence" +
                     (helps ? "; `--full-names` takes the whole header" : ""));
  }
}

void Input::add_to_fingerprint(const Records& records) {
  const size_t symbol_bytes = options_.tokens ? sizeof(uint32_t) : 1;
  for (uint32_t k = 0; k < records.size(); ++k) {
    const auto* symbols = reinterpret_cast<const char*>(records.sequences.symbols(k));
    fingerprint_.add(records.names[k]).add({symbols, records.length(k) * symbol_bytes}).add(records.qualities[k]);
    for (const std::string_view text :
         {records.headers.or_empty(k), records.tags.or_empty(k), records.lowercase.or_empty(k)}) {
      if (!text.empty()) fingerprint_.add(text);
    }
    for (const StringList& field : records.fields) fingerprint_.add(field[k]);
    if (!records.places.empty()) fingerprint_.add(static_cast<int64_t>(records.places[k]));
  }
}

std::shared_ptr<Encoding> Input::hold() {
  if (!kept_)
    return std::make_shared<Encoding>(treatment_.groups != nullptr ? sorted_by_group(read_all()) : read_all());
  note_places(kept_->records());
  return kept_;
}

double Input::expected_bytes() const { return expected_records_ * (survey_.mean_length() + SequenceSet::kAlignment); }

Records Input::read_all() {
  constexpr double kMostReserved = 64e6;
  const double bytes = expected_bytes();
  Records records = pairwave::hold(*this, bytes < kMostReserved ? static_cast<size_t>(bytes) : 0);
  close();
  return records;
}

void Input::close() {
  reader_.reset();
  if (file_) file_->rest();
  names_ = {};
}

std::optional<double> Input::progress() const {
  if (reader_) return reader_->progress();
  return texts_ && texts_->size() > 0 ? static_cast<double>(records_read_) / expected_records_ : 1;
}

}  // namespace pairwave
