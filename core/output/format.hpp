// To add an output format, write one file in formats/, like paf.cpp, and give it a line in format.cpp.
#pragma once

#include <memory>

#include "core/job.hpp"
#include "core/output/text.hpp"
#include "core/results.hpp"

namespace pairwave {

/// What must still be done to the text, in one piece and in order, after shards have been merged.
enum class Assembly : uint8_t { none, mirror_with_tabs, mirror_with_spaces, gather_references };

/// What a format is told about its job.
struct FormatContext {
  const Job& job;
  const Scoring& scoring;
};

/// Turns rows into text. Any number of threads write at once.
class Format {
 public:
  Format() = default;
  Format(const Format&) = delete;
  Format& operator=(const Format&) = delete;
  virtual ~Format() = default;

  [[nodiscard]] virtual Need need() const { return Need::cigar; }
  [[nodiscard]] virtual Assembly assembly() const { return Assembly::none; }
  /// `targets` is null if they are streamed.
  virtual void write_header(const Records* /*targets*/, Text& /*text*/) const {}
  virtual void write_rows(const QueryRows& query, Text& text) const = 0;
  /// The line for a query without rows.
  virtual void write_unmatched(const QueryRows& query, Text& text) const = 0;
};

/// Throws a UsageError if the job does not suit the format.
using MakeFormat = std::unique_ptr<Format>(const FormatContext&);

namespace formats {
/// Each format's own file instantiates this, so the list of formats needs only the name of its class.
template <class Kind>
std::unique_ptr<Format> make(const FormatContext& context);
}  // namespace formats

struct FormatType {
  enum Trait : uint8_t {
    kSquare = 1,  ///< Every pair has a cell, and names identify sequences.
    kReads = 2,   ///< Qualities are kept, and no query is lost.
    kBam = 4,
    kDiagonal = 8,  ///< In `all`, each record is also compared with itself.
  };

  std::string_view name;
  std::array<std::string_view, 2> extensions;
  MakeFormat* make;
  unsigned traits = 0;

  [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
};

std::span<const FormatType> all_formats();
const FormatType& format_named(std::string_view name);
/// Null if the extension says nothing. A final .gz is skipped.
const FormatType* format_by_extension(std::string_view path);
/// Whether a file whose name promises one format, or none, would mislead by holding another.
bool misleads(const FormatType* promised, const FormatType& held);
const FormatType& format_of(const OutputOptions& options);

}  // namespace pairwave
