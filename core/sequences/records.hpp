#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "core/scoring/scoring.hpp"
#include "kernels/model/sequence_set.hpp"

namespace pairwave {

/// Strings, back to back.
class StringList {
 public:
  [[nodiscard]] size_t size() const { return ends_.empty() ? 0 : ends_.size() - 1; }
  [[nodiscard]] std::string_view operator[](size_t index) const {
    return {bytes_.data() + ends_[index], ends_[index + 1] - ends_[index]};
  }
  /// The string at `index`, or an empty one if the list is not in use.
  [[nodiscard]] std::string_view or_empty(size_t index) const { return size() > 0 ? (*this)[index] : ""; }
  /// What the strings [first, last) take, or nothing if the list is not in use.
  [[nodiscard]] size_t bytes_of(size_t first, size_t last) const {
    return size() > 0 ? ends_[last] - ends_[first] + (last - first) * sizeof(size_t) : 0;
  }

  [[nodiscard]] bool has_empty() const { return std::ranges::adjacent_find(ends_) != ends_.end(); }

  void add(std::string_view text) {
    extend(text);
    close();
  }
  /// These build a string piece by piece. Until it is closed, it is open().
  void extend(std::string_view piece) { bytes_.append(piece); }
  [[nodiscard]] std::span<char> open() { return std::span(bytes_).subspan(closed_bytes()); }
  void shorten_open(size_t length) { bytes_.resize(closed_bytes() + length); }
  void close() {
    if (ends_.empty()) ends_.push_back(0);
    ends_.push_back(bytes_.size());
  }

  /// Adds the strings [first, last) of another list, unless that is not in use.
  void append(const StringList& other, size_t first, size_t last);
  void clear() {
    bytes_.clear();
    ends_.clear();
  }

 private:
  [[nodiscard]] size_t closed_bytes() const { return ends_.empty() ? 0 : ends_.back(); }

  // Rows read their targets' names in no order, which is faster from huge pages.
  std::basic_string<char, std::char_traits<char>, RawAllocator<char>> bytes_;
  Buffer<size_t> ends_;  ///< After a first 0. Most lists are never used, and take no memory.
};

/// For letters, which take a byte each. Tokens need Records::symbols().
inline std::span<const uint8_t> symbols_of(const SequenceSet& set, uint32_t index) {
  return {set.symbols(index), static_cast<size_t>(set.length(index))};
}

/// What a record is in its cluster.
struct Membership {
  uint64_t cluster_size = 0;
  bool represents = false;
  bool comes_first = false;  ///< Among its cluster's records, in the input.
  uint32_t split = 0;        ///< The set of its cluster, from 1, if the job makes any.
};

/// Named sequences, encoded for the kernels.
struct Records {
  std::string origin;  ///< What messages call the place that they came from.
  StringList names;
  SequenceSet sequences;
  std::array<SequenceSet, Reading::kCount - 1> other_readings;  ///< Each is in use only if a view needs it.
  StringList lowercase;  ///< The bytes of each record's Spans in lower case. It is in use only for that mask.
  // The engine only carries these along. Each is in use only if the source has it, and a consumer wants it.
  StringList qualities;
  StringList headers;
  StringList tags;                 ///< A SAM record's flag, and then its optional fields with a tab before each.
  std::vector<StringList> fields;  ///< As in Fields.
  /// Only records of one group are compared. Among held targets, each group is in one piece.
  std::vector<uint32_t> groups;
  std::vector<uint32_t> invalid;        ///< The indices of those that an input is about to skip.
  std::vector<bool> is_rna;             ///< It was spelled with U, and without T.
  std::vector<uint64_t> places;         ///< In the source, if that counts more than its records, as a table does.
  std::vector<Membership> memberships;  ///< Only for the records that describe finished clusters.
  int64_t residues = 0;
  size_t largest = 0;  ///< No record has more bytes of symbols and text than this.

  [[nodiscard]] uint32_t size() const { return sequences.size(); }
  [[nodiscard]] int length(size_t index) const { return sequences.length(index); }
  /// The encoded sequence, whose symbols take `symbol_bytes` each.
  [[nodiscard]] std::span<const uint8_t> symbols(size_t index, size_t symbol_bytes) const {
    return {sequences.symbols(index), length(index) * symbol_bytes};
  }
  [[nodiscard]] std::vector<Span> lowercase_of(size_t index) const;
  [[nodiscard]] double mean_length() const { return static_cast<double>(residues) / std::max(1U, size()); }
  [[nodiscard]] const SequenceSet& read_as(Reading reading) const {
    return reading.number() == 0 ? sequences : other_readings[reading.number() - 1];
  }
  /// What the records [first, last) take, without their other readings.
  [[nodiscard]] size_t bytes_of(size_t first, size_t last) const {
    constexpr size_t kOffsetAndLength = 12;
    return names.bytes_of(first, last) + qualities.bytes_of(first, last) + headers.bytes_of(first, last) +
           tags.bytes_of(first, last) + bytes_of_fields(first, last) + lowercase.bytes_of(first, last) +
           sequences.bytes_of(first, last) + (last - first) * kOffsetAndLength;
  }
  [[nodiscard]] size_t bytes_of_fields(size_t first, size_t last) const {
    size_t total = 0;
    for (const StringList& field : fields) total += field.bytes_of(first, last);
    return total;
  }
  [[nodiscard]] size_t bytes() const { return bytes_of(0, size()); }

  /// Adds the records [first, last) of `other`.
  void append(const Records& other, size_t first, size_t last);
  /// Adds some letters of one record's reading as a record, with their case but without its name.
  void append_part(const Records& other, size_t index, Reading reading, Span part);
  /// Gives each record the readings that it lacks, of those that the scoring's views need on this side. They are held
  /// if the records are.
  void add_readings(const Scoring& scoring, Side side);
  /// A copy of some of the records, with the readings of one side.
  [[nodiscard]] Records excerpt(std::span<const uint32_t> indices, const Scoring& scoring, Side side) const;
  void clear();
};

/// Turns an index in a batch's records into the place of that record in its source.
struct Numbering {
  uint64_t first = 0;
  uint64_t step = 1;

  uint64_t operator()(const Records& records, uint32_t index) const {
    return records.places.empty() ? first + index * step : records.places[index];
  }
};

/// What the indices of some pairs stand for.
struct Compared {
  const Scoring& scoring;
  const Records& queries;
  const Records& targets;
};

}  // namespace pairwave
