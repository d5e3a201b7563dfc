#pragma once

#include <unordered_map>

#include "core/engine/context.hpp"
#include "core/input/record_reader.hpp"
#include "core/input/survey.hpp"
#include "core/system/fingerprint.hpp"

namespace pairwave {

/// One file of sequences, as a source for the engine. Opening it surveys its first records. Once the alphabet is known,
/// start() reads it again from the beginning.
class Input final : public Source {
 public:
  /// What is done with the records, beside encoding them.
  struct Treatment {
    Encoder::Options encoding;
    bool fingerprint = false;
    std::string unique_for;  ///< If set, a repeated name is an error that gives this as the reason.
  };

  /// A sequence that was typed on the command line.
  struct Typed {
    std::string name;
    std::string sequence;
  };

  /// A genome's first records are all of it. With `glance`, the survey takes only their first few million letters.
  Input(const std::string& path, ParserOptions options, const std::stop_token& stop = {}, bool glance = false);
  /// Messages call them by the `option` that gave them.
  Input(std::string option, std::vector<Typed> typed, bool tokens);

  [[nodiscard]] const Survey& survey() const { return survey_; }
  [[nodiscard]] const std::string& read_groups() const { return read_groups_; }
  /// Infinite for a pipe that is still open.
  [[nodiscard]] double expected_records() const { return expected_records_; }

  void start(Alphabet& alphabet, Treatment treatment, Context& context);
  /// While nothing takes records yet, the input can read much further ahead than usual.
  void hurry(bool ahead);
  /// Reads every record, for the whole job.
  Records hold();
  /// Frees what reading took.
  void close();

  [[nodiscard]] const std::string& name() const override { return name_; }
  Block next() override;
  [[nodiscard]] std::optional<double> progress() const override;

  /// Of the records that next() has given.
  [[nodiscard]] uint64_t fingerprint() const { return fingerprint_.value(); }

 private:
  void check_lengths();
  [[nodiscard]] ParserOptions without_warnings() const;
  void count_empty(const Records& records);
  void warn_of_empty();
  void name_the_unnamed(Records& records) const;
  void require_unique_names(const Records& records);
  void add_to_fingerprint(const Records& records);

  std::shared_ptr<InputFile> file_;  ///< Null for a typed sequence.
  std::vector<Typed> typed_;
  std::string path_;
  std::string name_;
  ParserOptions options_;
  std::stop_token stop_;
  Survey survey_{name_, options_.tokens};
  std::string read_groups_;
  double expected_records_ = 1;
  bool lengths_checked_ = false;

  Treatment treatment_;
  std::shared_ptr<Records> typed_records_;
  std::unique_ptr<RecordReader> reader_;
  uint64_t records_read_ = 0;
  uint64_t empty_records_ = 0;
  std::string first_empty_;
  std::unordered_map<std::string, uint64_t> names_;  ///< With a hash of the record's whole header.
  Fingerprint fingerprint_;
};

}  // namespace pairwave
