// To add an output format, write one file in formats/, like paf.cpp, and give it a line in format.cpp.
#pragma once

#include <memory>

#include "core/engine/results.hpp"
#include "core/output/command_traits.hpp"
#include "core/output/last_steps.hpp"
#include "core/output/text.hpp"
#include "core/sequences/fields.hpp"
#include "core/system/messages.hpp"
#include "pairwave/job.hpp"

namespace pairwave {

/// What a format is told about its job.
struct FormatContext {
  const Job& job;
  const Scoring& scoring;
  CommandTrait command;
  Warn warn;
  std::optional<std::string> sam_header;  ///< What stays of it, if the queries are from SAM or BAM.
  bool full_names_differ = false;         ///< The targets' headers have more words than their names.
  std::span<const Fields::Column> field_columns;

  /// Whether a search has several files of targets.
  [[nodiscard]] bool has_samples() const {
    return command == kFindsSites && job.input.files.size() > (job.search.patterns.empty() ? 2 : 1);
  }
};

/// Some consecutive pairs of one query, or sites of one target. If there are many, they are written in several such
/// pieces.
struct SlotResults {
  const Results& results;
  const Slot& slot;
  std::span<const ScoredPair> pairs;

  [[nodiscard]] uint32_t index() const { return slot.query; }
  [[nodiscard]] bool by_target() const { return results.layout == Layout::by_target; }
  /// What all of the pairs have in common. The other side has the name "*" and the length 0.
  [[nodiscard]] std::string_view name() const { return by_target() ? "*" : results.queries->names[slot.query]; }
  [[nodiscard]] int length() const { return by_target() ? 0 : results.queries->length(slot.query); }
  [[nodiscard]] std::string_view target() const { return by_target() ? results.targets->names[slot.target] : "*"; }
  [[nodiscard]] int target_length() const { return by_target() ? results.targets->length(slot.target) : 0; }
  /// Whether the piece holds the query's first pair, and its last.
  [[nodiscard]] bool has_first() const { return pairs.data() == results.pairs.data() + slot.begin; }
  [[nodiscard]] bool has_last() const { return pairs.data() + pairs.size() == results.pairs.data() + slot.end; }

  /// These two need Detail::cigar. The best pair is the first with the highest score.
  [[nodiscard]] bool is_best(const ScoredPair& pair) const { return &pair == &results.pairs[slot.begin + slot.best]; }
  [[nodiscard]] int mapping_quality(const ScoredPair& pair) const {
    constexpr int kNotComputed = 255;
    return by_target() || (is_best(pair) && !slot.tied) ? kNotComputed : 0;
  }
};

/// Turns results into the bytes of a file. Any number of threads may call the const functions at once.
class Format {
 public:
  Format() = default;
  Format(const Format&) = delete;
  Format& operator=(const Format&) = delete;
  virtual ~Format() = default;

  [[nodiscard]] virtual Detail detail() const { return Detail::cigar; }
  /// Whether it says more of a pair than its records do.
  [[nodiscard]] virtual bool writes_scores() const { return true; }
  /// Whether it reads the records' headers, and SlotResults::mapping_quality().
  [[nodiscard]] virtual bool writes_headers() const { return false; }
  [[nodiscard]] virtual bool writes_mapping_quality() const { return false; }
  /// If it is not null, write_pairs() gets only the pairs that it accepts.
  using HasRow = bool(const Result&);
  [[nodiscard]] virtual HasRow* row_filter() const { return nullptr; }
  /// If not, a pair that is not comparable makes the job fail.
  [[nodiscard]] virtual bool holds_missing_values() const { return true; }
  [[nodiscard]] virtual LastStep last_step() const { return {}; }
  /// Whether it writes the file's own bytes, and not text for FormatType::assemble.
  [[nodiscard]] virtual bool is_final() const { return false; }
  /// `targets` is null if they are streamed. A final format that gathers references gets this call last.
  virtual void write_header(const Records* /*targets*/, Text& /*text*/) {}
  /// Sees each batch before any of its pairs is written.
  virtual void prepare(const Results& /*results*/) {}
  virtual void write_pairs(const SlotResults& query, Text& text) const = 0;
  /// The line for a query without pairs, or a target without sites.
  virtual void write_unmatched(const SlotResults& /*query*/, Text& /*text*/) const {}
  /// What needs all results, and so follows them.
  virtual void write_ending(Sink& /*sink*/) const {}
  /// What follows the rows of clusters.
  virtual void write_clusters(const Records& /*representatives*/, Text& /*text*/) const {}
};

/// Throws a UsageError if the job does not suit the format.
using MakeFormat = std::unique_ptr<Format>(const FormatContext&);

namespace formats {
/// Each format's own file instantiates this, so the list of formats needs only the name of its class.
template <class Kind>
std::unique_ptr<Format> make(const FormatContext& context);
}  // namespace formats

struct FormatType {
  enum Trait : uint16_t {
    kSquare = 1,  ///< Every pair has a cell, and names identify sequences.
    kReads = 2,   ///< Qualities are kept, and no query is lost.
    kBam = 4,
    kDiagonal = 8,       ///< In `all`, each record is also compared with itself.
    kHeaderLine = 16,    ///< Its first line names the columns, and may be left out.
    kNeedsMode = 32,     ///< It is meant for real alignments, so `lcs` is not its default.
    kColumns = 64,       ///< The job chooses its columns.
    kOneAlphabet = 128,  ///< It cannot hold protein against DNA.
    kVariants = 256,     ///< A line is a change, in all queries.
    kPicture = 512,      ///< It shows one value of each pair, unless it is of a search.
  };

  std::string_view name;
  std::array<std::string_view, 4> other_extensions;  ///< Its name is one too.
  MakeFormat* make;
  unsigned commands;  ///< The CommandTraits of those that write it.
  unsigned traits = 0;
  Assemble* assemble = assemble_as_it_is;

  [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
};

std::span<const FormatType> all_formats();
const FormatType& format_named(std::string_view name);
/// By -f, or else by the extension.
const FormatType& format_of(const OutputOptions& options);

}  // namespace pairwave
