#pragma once

#include <unordered_set>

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
    bool qualities = false;
    bool fingerprint = false;
    Warn warn_of_gaps = [](const std::string& /*message*/) {};
    std::string unique_for;  ///< If set, a repeated name is an error that gives this as the reason.
  };

  Input(const std::string& path, bool tokens, const Warn& warn, const std::stop_token& stop = {});
  /// A sequence that was typed on the command line.
  Input(std::string name, std::string sequence, bool tokens);

  [[nodiscard]] const Survey& survey() const { return survey_; }
  /// Infinite for a pipe that is still open.
  [[nodiscard]] double expected_records() const { return expected_records_; }

  void start(Alphabet& alphabet, Treatment treatment, Context& context);
  /// While nothing takes records yet, the input can read much further ahead than usual.
  void hurry(bool ahead);
  /// Reads every record, for the whole job.
  Records hold();

  [[nodiscard]] const std::string& name() const override { return name_; }
  Block next() override;
  [[nodiscard]] std::optional<double> progress() const override;

  /// Of the records that next() has given.
  [[nodiscard]] uint64_t fingerprint() const { return fingerprint_.value(); }

 private:
  struct Typed {
    std::string name;
    std::string sequence;
  };

  void check_lengths();
  void name_the_unnamed(Records& records) const;
  void require_unique_names(const Records& records);
  void add_to_fingerprint(const Records& records);

  std::shared_ptr<InputFile> file_;  ///< Null for a typed sequence.
  Typed typed_;
  std::string path_;
  std::string name_;
  bool tokens_;
  std::stop_token stop_;
  Survey survey_{name_, tokens_};
  double expected_records_ = 1;
  bool lengths_checked_ = false;

  Treatment treatment_;
  std::shared_ptr<Records> typed_records_;
  std::unique_ptr<RecordReader> reader_;
  uint64_t records_read_ = 0;
  std::unordered_set<std::string> names_;
  Fingerprint fingerprint_;
};

}  // namespace pairwave
