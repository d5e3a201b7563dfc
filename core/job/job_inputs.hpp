#pragma once

#include <deque>

#include "core/input/input.hpp"
#include "core/input/name_list.hpp"
#include "core/options/commands.hpp"
#include "core/options/settings.hpp"
#include "core/output/format.hpp"

namespace pairwave {

/// For each of a job's files, the sequences that take its place, or null. The file's name then serves only in messages.
using InputTexts = std::vector<std::shared_ptr<const Texts>>;

ParserOptions parser_options(const InputOptions& options, Warn warn);

/// A job's files of sequences, and the pairs that its command makes of them.
class JobInputs {
 public:
  /// Opens the files, and surveys their first records.
  JobInputs(const Job& job, const Hooks& hooks, const InputTexts& texts = {});

  /// One for each file, so the first has the queries and the last the targets.
  [[nodiscard]] const std::deque<Input>& files() const { return files_; }
  /// The alphabet. Throws an InputError if one file is DNA and another protein.
  [[nodiscard]] Evidence evidence() const;
  /// From now on, the records get these fields and their groups.
  void keep(const Fields& fields);
  /// In this shard.
  [[nodiscard]] double expected_pairs() const;

  /// Starts to read one of the files. Its records keep their whole headers only if `headers` is set.
  Input& start(size_t file, Scoring& scoring, bool headers, Context& context);
  /// Reads a file that has been started to its end.
  Encoding& hold(Input& input);
  /// Starts all files, and holds those that the command does not stream.
  void load(Scoring& scoring, bool headers, Context& context);
  /// These two are for loaded files.
  [[nodiscard]] bool have_mixed_orientation(const ForEach& for_each) const;
  std::unique_ptr<Planner> plan(const Scoring& scoring);
  /// Lets the streamed files be read much further ahead than usual, or stops that.
  void hurry(bool ahead);

  /// Null if the targets are streamed.
  [[nodiscard]] const Records* held_targets() const {
    return held_.empty() || last_role() != Role::held ? nullptr : &held_.back()->records();
  }
  /// Null unless the held targets serve later jobs too.
  [[nodiscard]] KeptIndexes* kept_indexes() const {
    return !held_.empty() && files_.back().is_kept() && !groups_ ? &held_.back()->indexes() : nullptr;
  }
  /// Adds all that has been read so far.
  void add_to(Fingerprint& print, const Alphabet& alphabet) const;

 private:
  [[nodiscard]] Side side_of_dna() const;
  [[nodiscard]] Evidence alphabet() const;
  [[nodiscard]] bool uses_pattern(size_t file) const;
  [[nodiscard]] Role last_role() const { return role_of(job_, files_.size() - 1); }

  const Job& job_;
  const Hooks& hooks_;
  bool in_memory_;
  bool started_ = false;
  Warn warn_of_gaps_ = only_once(hooks_.warn);
  std::optional<HeaderPattern> header_pattern_;
  std::vector<FieldName> fields_;
  std::optional<GroupNumbers> groups_;
  std::deque<Input> files_;
  std::vector<std::shared_ptr<Encoding>> held_;
  std::optional<NameList> list_;
};

}  // namespace pairwave
