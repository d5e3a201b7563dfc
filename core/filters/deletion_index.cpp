// Deletion neighbourhoods. Take an alignment with k edits, and delete from each sequence the letters that are not
// matched. That is at most k from each, and what is left is the same. So two sequences within k edits share a variant
// that at most k deletions make, and the index holds the hashes of all such variants of the targets.
#include <algorithm>
#include <array>

#include "core/filters/index.hpp"
#include "kernels/cpu/short_pattern.hpp"
#include "kernels/prefetch.hpp"

namespace pairwave {
namespace {

static_assert(kMaxDeletionLength <= cpu::ShortPattern::kMaxLength);

/// A variant's hash is the sum of these numbers, one for each place and the symbol in it.
constexpr auto kTerms = [] {
  std::array<std::array<uint64_t, kMaxSymbols>, kMaxDeletionLength> terms = {};
  uint64_t seed = 0;
  for (auto& place : terms) {
    for (uint64_t& term : place) term = mixed(seed += 0x9e3779b97f4a7c15);
  }
  return terms;
}();

size_t count_variants(int length, int deletions) {
  size_t total = 1;
  size_t ways = 1;
  for (int k = 1; k <= std::min(length, deletions); ++k) total += ways = ways * (length - k + 1) / k;
  return total;
}

/// Hashes each variant of a sequence in constant time.
class Variants {
 public:
  Variants(std::span<const uint8_t> symbols, int deletions, Buffer<uint64_t>& keys)
      : symbols_(symbols), length_(static_cast<int>(symbols.size())), deletions_(std::min(deletions, length_)) {
    for (int shift = 0; shift <= deletions_; ++shift) {
      uint64_t sum = tails_[shift][length_] = 0;
      for (int k = length_ - 1; k >= shift; --k) tails_[shift][k] = sum += kTerms[k - shift][symbols[k]];
    }
    keys.resize(count_variants(length_, deletions_));
    keys[0] = tails_[0][0];
    keys.resize((deletions_ > 0 ? delete_from<0>(0, keys[0], keys.data() + 1) : keys.data() + 1) - keys.data());
  }

 private:
  /// Writes the variants that one or more further deletions, at `first` or later, make of the one with this hash.
  template <int Done>
  uint64_t* delete_from(int first, uint64_t hash, uint64_t* out) const {
    for (int k = first; k < length_; ++k) {
      const uint64_t shorter = *out = hash - tails_[Done][k] + tails_[Done + 1][k + 1];
      // Deleting any letter of a run gives the same variant.
      const bool is_new = k == first || symbols_[k] != symbols_[k - 1];
      out += is_new ? 1 : 0;
      if constexpr (Done + 1 < kMaxDeletions) {
        if (Done + 1 < deletions_ && is_new) out = delete_from<Done + 1>(k + 1, shorter, out);
      }
    }
    return out;
  }

  std::span<const uint8_t> symbols_;
  int length_;
  int deletions_;
  /// [shift][k] is the sum for the letters from k on, once `shift` letters before them are deleted.
  std::array<std::array<uint64_t, kMaxDeletionLength + 1>, kMaxDeletions + 1> tails_;
};

class DeletionIndex final : public Index {
 public:
  DeletionIndex(const Scheme& scheme, int deletions, const SequenceSet& targets, TargetRange range, size_t keys,
                const ForEach& for_each)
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
  }

  int find(const Query& query, Workspace& workspace, std::vector<Candidate>& found) const override {
    if (!can_hash(query.symbols)) return -1;
    const int reach = std::min(query.edits, deletions_);
    hash(query.symbols, reach, workspace.keys);
    const size_t postings = postings_.find(workspace.keys, workspace.buckets);
    if (postings + unhashed_.size() > query.budget) return -1;

    const size_t before = found.size();
    list_matching(postings_, postings, range_, query.first_target, workspace, found);
    for (const uint32_t target : unhashed_) {
      const bool near = std::abs(targets_.length(target) - std::ssize(query.symbols)) <= reach;
      if (near && target >= query.first_target) found.push_back({0, target});
    }
    measure(query.symbols, std::span(found).subspan(before));
    return reach;
  }

  void expect(std::span<const uint8_t> symbols, Workspace& workspace) const override {
    postings_.prefetch_buckets(workspace.expected_keys);
    hash(symbols, deletions_, workspace.expected_keys);
    postings_.prefetch_places(workspace.expected_keys);
  }

  [[nodiscard]] bool gives_edit_distances() const override { return true; }

 private:
  /// Many targets share a variant with the query and are yet too far from it.
  void measure(std::span<const uint8_t> query, std::span<Candidate> candidates) const {
    if (candidates.empty()) return;
    for (const Candidate& candidate : candidates) prefetch(targets_.symbols(candidate.target));
    const cpu::ShortPattern pattern(scheme_, query);
    for (Candidate& candidate : candidates) candidate.edits = pattern.distance(symbols_of(targets_, candidate.target));
  }

  [[nodiscard]] bool can_hash(std::span<const uint8_t> symbols) const {
    return symbols.size() <= kMaxDeletionLength &&
           (wildcards_ == 0 || std::ranges::none_of(symbols, [&](uint8_t s) { return (wildcards_ >> s & 1) != 0; }));
  }

  void hash(std::span<const uint8_t> symbols, int deletions, Buffer<uint64_t>& keys) const {
    if (!can_hash(symbols)) return keys.clear();
    const Variants variants(symbols, deletions, keys);
  }

  Scheme scheme_;
  const SequenceSet& targets_;
  uint32_t wildcards_;
  int deletions_;
  TargetRange range_;
  Postings postings_;
  std::vector<uint32_t> unhashed_;  ///< These are candidates for every query of about their length.
};

}  // namespace

IndexType deletion_index(const Scheme& scheme, int deletions) {
  std::array<size_t, kMaxDeletionLength + 1> counts = {};
  for (int length = 0; length <= kMaxDeletionLength; ++length) counts[length] = count_variants(length, deletions);
  return {{"deletions", deletions, std::to_array(scheme.equal)},
          [counts](int length) { return length <= kMaxDeletionLength ? counts[length] : 1; },
          [&scheme, deletions](const SequenceSet& targets, TargetRange range, size_t keys, const ForEach& for_each) {
            return std::make_unique<DeletionIndex>(scheme, deletions, targets, range, keys, for_each);
          }};
}

}  // namespace pairwave
