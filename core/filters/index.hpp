// An index finds the targets that could be within some edits of a query. It may find too many, but never too few.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>

#include "core/filters/postings.hpp"
#include "core/sequences/records.hpp"
#include "kernels/model/scheme.hpp"

namespace pairwave {

struct Candidate {
  int edits;  ///< The pair has at least this many.
  uint32_t target;
  uint8_t view = 0;             ///< The view that has so few. A Finder sets this and the next.
  int other_edits = INT32_MAX;  ///< The other views have at least this many.

  auto operator<=>(const Candidate& other) const {
    return std::tie(edits, target) <=> std::tie(other.edits, other.target);
  }
  bool operator==(const Candidate&) const = default;
};

/// How far a list of candidates goes, in their order: it has every target with fewer edits, and those before `end` with
/// just so many.
struct Reach {
  static constexpr uint32_t kAll = UINT32_MAX;

  int edits = -1;
  uint32_t end = kAll;

  [[nodiscard]] int edits_unless_listed(uint32_t target) const { return target < end ? edits + 1 : edits; }
  [[nodiscard]] bool covers(const Candidate& c) const { return c.edits < edits_unless_listed(c.target); }
  [[nodiscard]] Candidate first_beyond() const { return end == kAll ? Candidate{edits + 1, 0} : Candidate{edits, end}; }
  auto operator<=>(const Reach&) const = default;
};

/// The targets [first, last).
struct TargetRange {
  uint32_t first = 0;
  uint32_t last = 0;

  [[nodiscard]] uint32_t size() const { return last > first ? last - first : 0; }
  [[nodiscard]] bool has(uint32_t target) const { return target >= first && target < last; }
  [[nodiscard]] TargetRange within(TargetRange other) const {
    return {std::max(first, other.first), std::min(last, other.last)};
  }
};

class Index {
 public:
  struct Query {
    std::span<const uint8_t> symbols;
    uint32_t first_target;  ///< Earlier ones are not wanted.
    Reach wanted;
    size_t enough;                      ///< The list may end after so many of the closest targets.
    size_t budget;                      ///< The look-up gives up rather than read more postings than this.
    std::optional<uint32_t> itself;     ///< Set if the query is this target, and only later ones are wanted.
    uint32_t last_target = UINT32_MAX;  ///< An index may leave out this one, and all after it.
  };
  /// One query's state, on its way through a hash table.
  struct LookUp {
    Buffer<uint64_t> keys;
    std::vector<std::span<const Postings::Entry>> buckets;
    std::vector<Candidate> candidates;
    int reach = -1;
  };
  /// One thread's working memory.
  struct Workspace {
    std::vector<LookUp> look_ups = std::vector<LookUp>(1);
    std::vector<std::span<const uint8_t>> bitmaps;
    Scratch records;
    std::vector<bool> seen;
    Buffer<uint16_t> counts;
  };
  /// Gets a query's reach. It is short of the wanted one if the index cannot see so far, or has listed enough.
  using Done = std::function<void(Reach)>;

  Index() = default;
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  virtual ~Index() = default;

  /// For each query in turn, appends each candidate once and calls done(). A short query spends most of its look-up
  /// waiting for memory, unless that is fetched for several at once.
  virtual void find(std::span<const Query> queries, Workspace& workspace, std::vector<Candidate>& found,
                    const Done& done) const = 0;
  /// A candidate's edits are the broken pieces of this length.
  [[nodiscard]] virtual int piece_length() const { return 1; }
  /// Whether a candidate's edits are its exact edit distance.
  [[nodiscard]] virtual bool gives_edit_distances() const { return false; }
};

/// An index that looks up one query at a time. That suits long queries, which have enough keys of their own to fetch.
class SerialIndex : public Index {
 public:
  void find(std::span<const Query> queries, Workspace& workspace, std::vector<Candidate>& found,
            const Done& done) const final {
    for (const Query& query : queries) done(query.wanted.edits < 0 ? Reach() : find_one(query, workspace, found));
  }

 private:
  /// Appends the query's candidates, and returns its reach.
  virtual Reach find_one(const Query& query, Workspace& workspace, std::vector<Candidate>& found) const = 0;
};

/// Appends each target from the query's first on that has one of the look-up's keys, once. Returns false, and appends
/// none, if the keys have more postings than the query's budget.
bool list_matching(const Postings& postings, TargetRange range, const Index::Query& query, Index::LookUp& look_up,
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
/// With `self_join`, it prepares for queries that are its own targets.
IndexType deletion_index(const Scheme& scheme, int deletions, bool self_join);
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
