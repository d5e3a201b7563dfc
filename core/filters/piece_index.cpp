// Counts of exact pieces. Cut the query into pieces that do not overlap. An edit breaks at most one of them, and a
// piece that no edit breaks occurs in the target. So each piece that a target lacks proves an edit. The index holds the
// hash of every window of the targets that is as long as a piece.
#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_map>

#include "core/filters/index.hpp"
#include "core/filters/piece_loss.hpp"

namespace pairwave {
namespace {

/// Counts have 16 bits, and must hold the pieces that were found and the pieces that wildcards could match.
constexpr int kMaxPieces = INT16_MAX;
constexpr int kSymbolBits = 5;
/// A conserved piece occurs in much of a gene family. If one target in so many has it, a bit for each target is
/// counted faster than a list of them.
constexpr uint32_t kTargetsPerCommonPiece = 16;

using EightCounts [[gnu::vector_size(16), gnu::aligned(2), gnu::may_alias]] = uint16_t;

/// Adds each bit to its count.
void count_bits(std::span<const uint8_t> bits, uint16_t* counts) {
  alignas(16) static constexpr auto kSpread = [] {
    std::array<std::array<uint16_t, 8>, 256> spread = {};
    for (size_t k = 0; k < 8 * spread.size(); ++k) spread[k / 8][k % 8] = k / 8 >> k % 8 & 1;
    return spread;
  }();
  auto* next = reinterpret_cast<EightCounts*>(counts);
  for (const uint8_t byte : bits) *next++ += *reinterpret_cast<const EightCounts*>(kSpread[byte].data());
}

/// How many counts are at least `least`. The sums of a block fit in 16 bits, so they run on the vector units.
size_t count_from(std::span<const uint16_t> counts, int least) {
  constexpr size_t kBlock = 1 << 15;
  size_t total = 0;
  for (size_t first = 0; first < counts.size(); first += kBlock) {
    uint16_t sum = 0;
    for (const uint16_t count : counts.subspan(first, std::min(kBlock, counts.size() - first)))
      sum += count >= static_cast<uint16_t>(least) ? 1 : 0;
    total += sum;
  }
  return total;
}

class PieceIndex final : public SerialIndex {
 public:
  PieceIndex(uint32_t wildcards, int piece_length, const SequenceSet& targets, TargetRange range, size_t keys,
             const ForEach& for_each)
      : wildcards_(wildcards),
        length_(piece_length),
        range_(range),
        wild_windows_(range.size()),
        postings_(
            range.size(), keys, false,
            [&](uint32_t record, Buffer<uint64_t>& out) {
              const std::span symbols = symbols_of(targets, range.first + record);
              hash_windows(symbols, 1, out);
              wild_windows_[record] = std::min(kMaxPieces, count_wild_windows(symbols, wildcards_, length_));
            },
            for_each) {
    const std::vector<std::span<const Postings::Entry>> common = postings_.crowded(common_size_);
    for (const auto& bucket : common) bitmaps_.try_emplace(bucket.data());
    for_each(common.size(), [&](size_t k) {
      std::vector<uint8_t>& bits = bitmaps_.at(common[k].data());
      bits.resize(divide_up(range.size(), 8U));
      for (const uint32_t record : common[k]) bits[record / 8] |= 1U << record % 8;
    });
  }

  [[nodiscard]] int piece_length() const override { return length_; }

 private:
  Reach find_one(const Query& query, Workspace& workspace, std::vector<Candidate>& found) const override {
    LookUp& look_up = workspace.look_ups.front();
    hash_windows(query.symbols, length_, look_up.keys);
    look_up.keys.resize(std::min<size_t>(look_up.keys.size(), kMaxPieces));
    const auto pieces = static_cast<int>(look_up.keys.size());
    const uint32_t first = std::max(query.first_target, range_.first) - range_.first;
    const uint32_t last = std::min(query.last_target, range_.last) - range_.first;
    postings_.prefetch_buckets(look_up.keys);
    postings_.find(look_up.keys, look_up.buckets);
    size_t postings = 0;
    workspace.bitmaps.clear();
    for (auto& bucket : look_up.buckets) {
      if (bucket.size() >= common_size_) {
        workspace.bitmaps.push_back(
            std::span(bitmaps_.at(std::exchange(bucket, {}).data())).first(divide_up(last, 8U)).subspan(first / 8));
        postings += (last - first) / kTargetsPerCommonPiece;
      }
      if (first > 0) bucket = {std::ranges::lower_bound(bucket, first), bucket.end()};
      if (last < range_.size()) bucket = {bucket.begin(), std::ranges::lower_bound(bucket, last)};
      postings += bucket.size();
    }
    if (pieces == 0 || postings > query.budget) return {};

    workspace.counts.resize(round_up(range_.size(), 8U));
    uint16_t* counts = workspace.counts.data();
    std::copy(wild_windows_.begin() + first, wild_windows_.begin() + last, counts + first);
    for (const auto& bits : workspace.bitmaps) count_bits(bits, counts + first - first % 8);
    for (const auto& bucket : look_up.buckets) {
      uint32_t previous = UINT32_MAX;
      for (const uint32_t record : bucket) {
        counts[record] += record != previous ? 1 : 0;
        previous = record;
      }
    }

    const std::span<const uint16_t> row(counts + first, counts + last);
    Reach reach = std::min(query.wanted, Reach{pieces - 1});
    size_t ties = SIZE_MAX;  // How many of the targets with the most edits may be listed.
    if (query.enough < row.size() && count_from(row, pieces - reach.edits) > query.enough) {
      const auto edits = std::views::iota(0, reach.edits);
      const auto are_few = [&](int most) { return count_from(row, pieces - most) <= query.enough; };
      reach = std::min(reach, Reach{static_cast<int>(std::ranges::partition_point(edits, are_few) - edits.begin())});
      ties = query.enough - (reach.edits > 0 ? count_from(row, pieces - reach.edits + 1) : 0);
    }

    // Most blocks have no candidate, and the test for that runs on the vector units.
    constexpr uint32_t kBlock = 32;
    for (uint32_t start = first; start < last; start += kBlock) {
      const uint32_t end = std::min(start + kBlock, last);
      const int most = reach.edits_unless_listed(range_.first + start) - 1;
      if (most < 0) break;
      const auto needed = static_cast<uint16_t>(pieces - most);
      uint16_t any = end - start < kBlock ? 1 : 0;
      if (any == 0) {
        for (const uint16_t count : std::span<uint16_t, kBlock>(counts + start, kBlock)) any |= count >= needed ? 1 : 0;
      }
      for (uint32_t record = start; any != 0 && record < end; ++record) {
        if (counts[record] < needed) continue;
        const Candidate candidate = {std::max(0, pieces - counts[record]), range_.first + record};
        if (candidate.edits == reach.edits && ties-- == 0) reach.end = std::min(reach.end, candidate.target);
        if (reach.covers(candidate)) found.push_back(candidate);
      }
    }
    return reach;
  }

  [[nodiscard]] bool is_wild(uint8_t symbol) const { return (wildcards_ >> symbol & 1) != 0; }

  /// Hashes windows without a wildcard, whose starts are at least `step` apart.
  void hash_windows(std::span<const uint8_t> symbols, int step, Buffer<uint64_t>& keys) const {
    keys.resize(symbols.size() / step);
    const uint64_t mask = (uint64_t{1} << kSymbolBits * length_) - 1;
    uint64_t* out = keys.data();
    uint64_t window = 0;
    int missing = length_;
    for (const uint8_t symbol : symbols) {
      window = (window << kSymbolBits | symbol) & mask;
      missing = is_wild(symbol) ? length_ : missing - 1;
      if (missing > 0) continue;
      *out++ = mixed(window);
      missing = step;
    }
    keys.resize(out - keys.data());
  }

  uint32_t wildcards_;
  int length_;
  TargetRange range_;
  std::vector<uint16_t> wild_windows_;
  Postings postings_;
  size_t common_size_ = std::max(64U, range_.size() / kTargetsPerCommonPiece);
  std::unordered_map<const Postings::Entry*, std::vector<uint8_t>> bitmaps_;  ///< By their buckets.
};

}  // namespace

IndexType piece_index(const Scheme& scheme, int piece_length) {
  return {{"pieces", piece_length, std::to_array(scheme.equal)},
          [](int length) { return static_cast<size_t>(length) + 1; },
          [wildcards = wildcards_of(scheme), piece_length](const SequenceSet& targets, TargetRange range, size_t keys,
                                                           const ForEach& for_each) {
            return std::make_unique<PieceIndex>(wildcards, piece_length, targets, range, keys, for_each);
          }};
}

}  // namespace pairwave
