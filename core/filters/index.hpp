// An index finds the targets that could be within some edits of a query. It may find too many, but never too few.
#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "core/engine/records.hpp"
#include "core/filters/postings.hpp"
#include "kernels/scheme.hpp"

namespace pairwave {

struct Candidate {
  int edits;  ///< The pair has at least this many.
  uint32_t target;

  auto operator<=>(const Candidate&) const = default;
};

/// The targets [first, last).
struct TargetRange {
  uint32_t first = 0;
  uint32_t last = 0;

  [[nodiscard]] uint32_t size() const { return last > first ? last - first : 0; }
};

class Index {
 public:
  struct Query {
    std::span<const uint8_t> symbols;
    uint32_t first_target;  ///< Earlier ones are not wanted.
    int edits;
    size_t budget;  ///< The look-up gives up rather than read more postings than this.
  };
  /// One thread's working memory.
  struct Workspace {
    Buffer<uint64_t> keys;
    Buffer<uint64_t> expected_keys;
    std::vector<std::span<const Postings::Entry>> buckets;
    std::vector<std::span<const uint8_t>> bitmaps;
    Scratch records;
    std::vector<bool> seen;
    Buffer<uint16_t> counts;
  };

  Index() = default;
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  virtual ~Index() = default;

  /// Appends each target once, and returns the reach: every target that it leaves out is more edits away than that.
  /// The reach is less than the query's edits, down to -1, if the index cannot see so far.
  virtual int find(const Query& query, Workspace& workspace, std::vector<Candidate>& found) const = 0;
  /// Tells of a query that comes soon. A short one spends most of its look-up waiting for memory, unless that is
  /// fetched for several queries at once.
  virtual void expect(std::span<const uint8_t> /*symbols*/, Workspace& /*workspace*/) const {}
  /// Whether a candidate's edits are its exact edit distance.
  [[nodiscard]] virtual bool gives_edit_distances() const { return false; }
};

/// Appends each target from `first_target` on that has one of the workspace's keys, once. The workspace holds the keys'
/// buckets, with so many `entries` in all.
void list_matching(const Postings& postings, size_t entries, TargetRange range, uint32_t first_target,
                   Index::Workspace& workspace, std::vector<Candidate>& found);

/// A kind of index, with its settings.
struct IndexType {
  /// Two types with equal settings build the same index.
  struct Settings {
    std::string_view kind;
    int size = 0;
    std::array<uint32_t, kMaxSymbols> equal = {};

    bool operator==(const Settings&) const = default;
  };

  Settings settings;
  std::function<size_t(int length)> keys_of_target;  ///< At most.
  std::function<std::unique_ptr<Index>(const SequenceSet&, TargetRange, size_t keys, const ForEach&)> build;
};

inline constexpr int kMaxDeletions = 3;
inline constexpr int kMaxDeletionLength = 64;
/// A piece must fit in a word.
inline constexpr int kMaxPieceLength = 12;

/// For short sequences that are compared from end to end under unit costs. The scheme must outlive the type.
IndexType deletion_index(const Scheme& scheme, int deletions);
/// The same for long sequences within one edit, if each symbol equals itself and no other.
IndexType flank_index();
/// For any mode.
IndexType piece_index(const Scheme& scheme, int piece_length);

/// The ambiguity codes that equal other symbols, as a set of bits. Any two other symbols are equal only if they are the
/// same, so only those can be hashed.
inline uint32_t wildcards_of(const Scheme& scheme) {
  constexpr uint32_t kPlainBases = 0b1111;
  uint32_t wildcards = 0;
  for (int a = 0; a < scheme.symbols; ++a) {
    const uint32_t others = scheme.equal[a] & ~(1U << a);
    if (others != 0) wildcards |= others | 1U << a;
  }
  return wildcards & ~kPlainBases;
}

}  // namespace pairwave
