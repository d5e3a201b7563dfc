// Deletion neighbourhoods. Take an alignment with k edits, and delete from each sequence the letters that are not
// matched. That is at most k from each, and what is left is the same. So two sequences within k edits share a variant
// that at most k deletions make, and the index holds the hashes of all such variants of the targets.
#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "core/filters/index.hpp"
#include "core/filters/shared_keys.hpp"
#include "kernels/cpu/short_pattern.hpp"
#include "kernels/support/prefetch.hpp"

namespace pairwave {
namespace {

static_assert(kMaxDeletionLength <= cpu::ShortPattern::kMaxLength);

constexpr size_t kKeysAtOnce = 256;
/// A candidate's letters are fetched so many candidates ahead, and their address twice as far.
constexpr size_t kTargetsAhead = 8;

/// A variant's hash is the sum of these numbers, one for each place and the symbol in it. Place 0 is at
/// [kMaxDeletions], so that a shift never leads out of the table.
constexpr auto kTerms = [] {
  std::array<std::array<uint64_t, kMaxSymbols>, kMaxDeletions + kMaxDeletionLength> terms = {};
  uint64_t seed = 0;
  for (auto& place : terms) {
    for (uint64_t& term : place) term = mixed(seed += 0x9e3779b97f4a7c15);
  }
  return terms;
}();

/// [deletions][length] is the most variants that a sequence has.
constexpr auto kVariants = [] {
  std::array<std::array<size_t, kMaxDeletionLength + 1>, kMaxDeletions + 1> counts = {};
  for (int deletions = 0; deletions <= kMaxDeletions; ++deletions) {
    counts[deletions].fill(1);
    // The last letter stays or goes.
    for (int length = 1; deletions > 0 && length <= kMaxDeletionLength; ++length) {
      counts[deletions][length] = counts[deletions][length - 1] + counts[deletions - 1][length - 1];
    }
  }
  return counts;
}();

/// Hashes each variant of a sequence in constant time.
template <int Deletions>
class Variants {
 public:
  static void hash(std::span<const uint8_t> symbols, Buffer<uint64_t>& keys) {
    const Variants variants(symbols);
    keys.resize(kVariants[Deletions][symbols.size()]);
    keys.resize(variants.list<0>(0, variants.tails_[0][0], keys.data()) - keys.data());
  }

 private:
  using Sums = std::array<uint64_t, Deletions + 1>;

  explicit Variants(std::span<const uint8_t> symbols) : symbols_(symbols) {
    Sums sums = tails_[symbols.size()] = {};
    for (size_t k = symbols.size(); k-- > 0;) {
      for (int shift = 0; shift <= Deletions; ++shift)
        tails_[k][shift] = sums[shift] += kTerms[kMaxDeletions + k - shift][symbols[k]];
    }
  }

  /// Writes a variant's hash, and those of the variants that further deletions, at `first` or later, make of it.
  template <int Done>
  uint64_t* list(size_t first, uint64_t hash, uint64_t* out) const {
    *out++ = hash;
    if constexpr (Done < Deletions) {
      int previous = -1;
      for (size_t k = first, length = symbols_.size(); k < length; ++k) {
        const uint64_t shorter = hash - tails_[k][Done] + tails_[k + 1][Done + 1];
        // Deleting any letter of a run gives the same variant.
        const bool is_new = std::exchange(previous, symbols_[k]) != symbols_[k];
        if constexpr (Done + 1 == Deletions) {
          *out = shorter;
          out += is_new ? 1 : 0;
        } else if (is_new) {
          out = list<Done + 1>(k + 1, shorter, out);
        }
      }
    }
    return out;
  }

  std::span<const uint8_t> symbols_;
  /// [k][shift] is the sum for the letters from k on, once `shift` letters before them are deleted.
  std::array<Sums, kMaxDeletionLength + 1> tails_;
};

constexpr std::array kHashVariants = {Variants<0>::hash, Variants<1>::hash, Variants<2>::hash, Variants<3>::hash};
static_assert(kHashVariants.size() == kMaxDeletions + 1);

class DeletionIndex final : public Index {
 public:
  DeletionIndex(const Scheme& scheme, int deletions, bool self_join, const SequenceSet& targets, TargetRange range,
                size_t keys, const ForEach& for_each)
      : scheme_(scheme),
        targets_(targets),
        wildcards_(wildcards_of(scheme)),
        deletions_(deletions),
        range_(range),
        postings_(
            range.size(), keys, true,
            [&](uint32_t record, Buffer<uint64_t>& out) {
              hash(symbols_of(targets, range.first + record), deletions, out);
            },
            for_each) {
    for (uint32_t target = range.first; target < range.last; ++target) {
      if (!can_hash(symbols_of(targets, target))) unhashed_.push_back(target);
    }
    if (self_join && keys <= SharedKeys::kMaxKeysPerRecord * range.size())
      shared_.emplace(postings_, range.size(), for_each);
  }

  void find(std::span<const Query> queries, Workspace& workspace, std::vector<Candidate>& found,
            const Done& done) const override {
    while (!queries.empty()) {
      const std::span<const Query> group = queries.first(hash_group(queries, workspace.look_ups));
      const std::span<LookUp> look_ups = std::span(workspace.look_ups).first(group.size());
      // Each loop fetches what the next one reads.
      for (const LookUp& look_up : look_ups) postings_.prefetch_places(look_up.keys);
      for (const LookUp& look_up : look_ups) postings_.prefetch_buckets(look_up.keys);
      for (size_t k = 0; k < group.size(); ++k) list_candidates(group[k], look_ups[k], workspace);
      for (const LookUp& look_up : look_ups) {
        for (const Candidate& candidate : look_up.candidates | std::views::take(2 * kTargetsAhead)) {
          touch(targets_.symbols(candidate.target));
          touch(&targets_.lengths()[candidate.target]);
        }
      }
      for (size_t k = 0; k < group.size(); ++k) {
        measure(group[k].symbols, look_ups[k].candidates, found);
        done({look_ups[k].reach});
      }
      queries = queries.subspan(group.size());
    }
  }

  [[nodiscard]] bool gives_edit_distances() const override { return true; }

 private:
  /// Hashes the first few queries, whose buckets fit in the cache together, and returns their number.
  size_t hash_group(std::span<const Query> queries, std::vector<LookUp>& look_ups) const {
    size_t count = 0;
    for (size_t keys = 0; count < queries.size() && keys < kKeysAtOnce; ++count) {
      LookUp& look_up = count < look_ups.size() ? look_ups[count] : look_ups.emplace_back();
      const Query& query = queries[count];
      look_up.reach = can_hash(query.symbols) ? std::min(query.wanted.edits, deletions_) : -1;
      const bool sifted = shared_ && query.itself && range_.has(*query.itself);
      const uint32_t record = sifted ? *query.itself - range_.first : 0;
      hash(query.symbols, sifted && shared_->shares_none(record) ? -1 : look_up.reach, look_up.keys);
      if (sifted) shared_->sift(record, look_up.keys);
      keys += look_up.keys.size();
    }
    return count;
  }

  void list_candidates(Query query, LookUp& look_up, Workspace& workspace) const {
    look_up.candidates.clear();
    const bool affordable = look_up.reach >= 0 && unhashed_.size() <= query.budget;
    query.budget -= unhashed_.size();
    if (!affordable || !list_matching(postings_, range_, query, look_up, workspace, look_up.candidates)) {
      look_up.reach = -1;
      return;
    }
    for (const uint32_t target : unhashed_) {
      const bool near = std::abs(targets_.length(target) - std::ssize(query.symbols)) <= look_up.reach;
      if (near && target >= query.first_target) look_up.candidates.push_back({0, target});
    }
  }

  /// Many targets share a variant with the query and are yet too far from it.
  void measure(std::span<const uint8_t> query, std::span<const Candidate> candidates,
               std::vector<Candidate>& found) const {
    if (candidates.empty()) return;
    const cpu::ShortPattern pattern(scheme_, query);
    const auto target = [&](size_t k) { return candidates[k].target; };
    for (size_t k = 0; k < candidates.size(); ++k) {
      // find() has fetched only the first targets, since a long list would not stay in the cache.
      if (k + 2 * kTargetsAhead < candidates.size()) {
        prefetch(&targets_.offsets()[target(k + 2 * kTargetsAhead)]);
        prefetch(&targets_.lengths()[target(k + 2 * kTargetsAhead)]);
      }
      if (k + kTargetsAhead < candidates.size()) prefetch(targets_.symbols(target(k + kTargetsAhead)));
      found.push_back({pattern.distance(symbols_of(targets_, target(k))), target(k)});
    }
  }

  [[nodiscard]] bool can_hash(std::span<const uint8_t> symbols) const {
    return symbols.size() <= kMaxDeletionLength &&
           (wildcards_ == 0 || std::ranges::none_of(symbols, [&](uint8_t s) { return (wildcards_ >> s & 1) != 0; }));
  }

  void hash(std::span<const uint8_t> symbols, int deletions, Buffer<uint64_t>& keys) const {
    if (deletions < 0 || !can_hash(symbols)) return keys.clear();
    kHashVariants[deletions](symbols, keys);
  }

  Scheme scheme_;
  const SequenceSet& targets_;
  uint32_t wildcards_;
  int deletions_;
  TargetRange range_;
  Postings postings_;
  std::optional<SharedKeys> shared_;
  std::vector<uint32_t> unhashed_;  ///< These are candidates for every query of about their length.
};

}  // namespace

IndexType deletion_index(const Scheme& scheme, int deletions, bool self_join) {
  return {{"deletions", deletions, std::to_array(scheme.equal)},
          [deletions](int length) { return length <= kMaxDeletionLength ? kVariants[deletions][length] : 1; },
          [=, &scheme](const SequenceSet& targets, TargetRange range, size_t keys, const ForEach& for_each) {
            return std::make_unique<DeletionIndex>(scheme, deletions, self_join, targets, range, keys, for_each);
          }};
}

}  // namespace pairwave
