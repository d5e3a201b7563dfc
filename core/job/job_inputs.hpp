#pragma once

#include <deque>

#include "core/input/input.hpp"
#include "core/input/name_list.hpp"
#include "core/output/format.hpp"

namespace pairwave {

/// A job's files of sequences, and the pairs that its command makes of them.
class JobInputs {
 public:
  /// Opens the files, and surveys their first records.
  JobInputs(const Job& job, const Hooks& hooks);

  /// One for each file, so the first has the queries and the last the targets.
  [[nodiscard]] const std::deque<Input>& files() const { return files_; }
  [[nodiscard]] AlphabetKind alphabet() const;
  /// In this shard.
  [[nodiscard]] double expected_pairs() const;

  /// Starts to read one of the files. Its records keep their whole headers only if `headers` is set.
  Input& start(size_t file, Scoring& scoring, bool headers, Context& context);
  /// Reads a file that has been started to its end. With `reverse`, its records get their reverse complements.
  Records& hold(Input& input, bool reverse);
  /// Starts all files, and holds those that the command does not stream.
  std::unique_ptr<Planner> plan(Scoring& scoring, bool headers, Context& context);
  /// Lets the streamed files be read much further ahead than usual, or stops that.
  void hurry(bool ahead);

  /// Null if the targets are streamed.
  [[nodiscard]] const Records* held_targets() const {
    return held_.empty() || job_.command == Command::search ? nullptr : &held_.back();
  }
  /// Adds all that has been read so far.
  void add_to(Fingerprint& print, const Alphabet& alphabet) const;

 private:
  const Job& job_;
  const Hooks& hooks_;
  Warn warn_of_gaps_ = only_once(hooks_.warn);
  std::deque<Input> files_;
  std::deque<Records> held_;
  std::optional<NameList> list_;
};

}  // namespace pairwave
