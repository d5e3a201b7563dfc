#pragma once

#include <unordered_map>

#include "core/engine/context.hpp"
#include "core/input/encodings.hpp"
#include "core/input/group_numbers.hpp"
#include "core/input/record_reader.hpp"
#include "core/input/survey.hpp"
#include "core/input/texts.hpp"
#include "core/system/fingerprint.hpp"

namespace pairwave {

/// One file of sequences, or some in memory, as a source for the engine. Opening it surveys its first records. Once the
/// alphabet is known, start() reads it again from the beginning.
class Input final : public Source {
 public:
  /// What is done with the records, beside encoding them.
  struct Treatment {
    Encoder::Options encoding;
    bool fingerprint = false;
    std::string unique_for;  ///< If set, a repeated name is an error that gives this as the reason.
    GroupNumbers* groups = nullptr;
    bool brings_groups = false;  ///< If not, its records only find those of the input before.
  };

  Input(const std::string& path, ParserOptions options, const std::stop_token& stop = {}, Survey::Depth depth = {});
  /// Messages call the texts by `name`.
  Input(std::string name, std::shared_ptr<const Texts> texts, ParserOptions options, std::stop_token stop = {},
        Survey::Depth depth = {});

  [[nodiscard]] const Survey& survey() const { return survey_; }
  [[nodiscard]] const std::optional<std::string>& sam_header() const { return sam_header_; }
  /// Infinite for a pipe that is still open.
  [[nodiscard]] double expected_records() const { return expected_records_; }

  /// Only those in memory are counted before they are read.
  [[nodiscard]] std::optional<size_t> known_records() const {
    return texts_ ? std::optional(texts_->size()) : std::nullopt;
  }
  /// Whether its records are encoded once, for many jobs.
  [[nodiscard]] bool is_kept() const { return texts_ && texts_->encodings() != nullptr; }
  /// One more than the index of the last record that has been read.
  [[nodiscard]] uint64_t places_read() const { return places_read_; }

  void start(Alphabet& alphabet, Treatment treatment, Context& context);
  /// While nothing takes records yet, the input can read much further ahead than usual.
  void hurry(bool ahead);
  /// Reads every record, for the whole job.
  std::shared_ptr<Encoding> hold();
  /// Frees what reading took.
  void close();

  [[nodiscard]] const std::string& name() const override { return name_; }
  Block next() override;
  [[nodiscard]] std::optional<double> progress() const override;

  /// Of the records that next() has given.
  [[nodiscard]] uint64_t fingerprint() const { return fingerprint_.value(); }

 private:
  void check_lengths();
  /// What all of the encoded sequences may take.
  [[nodiscard]] double expected_bytes() const;
  Records read_all();
  std::shared_ptr<Records> spare_block();
  std::shared_ptr<Records> encode_texts();
  void note_places(const Records& records);
  [[nodiscard]] ParserOptions without_warnings() const;
  std::shared_ptr<Records> next_valid();
  void skip_invalid(Records& records);
  void count_empty(const Records& records);
  void warn_of_empty();
  void name_the_unnamed(Records& records) const;
  void require_unique_names(const Records& records);
  void add_to_fingerprint(const Records& records);

  std::shared_ptr<InputFile> file_;  ///< One of these two is null.
  std::shared_ptr<const Texts> texts_;
  std::string path_;
  std::string name_;
  ParserOptions options_;
  std::stop_token stop_;
  Survey survey_;
  std::optional<std::string> sam_header_;
  double expected_records_ = 1;
  bool lengths_checked_ = false;
  bool expects_long_records_ = false;

  Treatment treatment_;
  Alphabet* alphabet_ = nullptr;
  Encoder::Options encoding_;
  std::shared_ptr<Encoding> kept_;
  /// Fresh memory takes longer to map than to fill, so blocks come back here from their last user.
  using SpareBlocks = tbb::concurrent_queue<std::unique_ptr<Records>>;
  std::shared_ptr<SpareBlocks> spare_blocks_;
  std::unique_ptr<RecordReader> reader_;
  uint64_t records_read_ = 0;
  uint64_t places_read_ = 0;
  uint64_t empty_records_ = 0;
  std::string first_empty_;
  uint64_t skipped_ = 0;
  std::string first_skipped_;
  std::unordered_map<std::string, uint64_t> names_;  ///< With a hash of the record's whole header.
  Fingerprint fingerprint_;
};

}  // namespace pairwave
