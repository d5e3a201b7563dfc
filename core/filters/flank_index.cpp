// Flanks of one edit. Two sequences within one edit are equal before it, and equal after it. Round both flanks down to
// whole words of eight letters: a start of i words and an end of j, where i + j follows from the shorter length. The
// index holds the hash of each such pair of flanks, which is an eighth as many keys as a deletion neighbourhood has.
#include <algorithm>

#include "core/filters/index.hpp"
#include "kernels/support/words.hpp"

namespace pairwave {
namespace {

/// The flanks have all but one of the letters, and rounding takes up to seven from each.
int flank_words(int shorter_length) { return std::max(0, shorter_length / kLettersPerWord - 1); }

/// Adds the hash of each way to share `words` between the start and the end.
void hash_flanks(std::span<const uint8_t> symbols, int words, Buffer<uint64_t>& keys) {
  const auto extend = [](uint64_t hash, const uint8_t* letters) { return mixed(hash + word_at(letters) + 1); };
  keys.resize(keys.size() + words + 1);
  const std::span<uint64_t> own = std::span(keys).last(words + 1);
  own[0] = mixed(words + 1);
  for (ptrdiff_t i = 1; i <= words; ++i) own[i] = extend(own[i - 1], &symbols[(i - 1) * kLettersPerWord]);
  uint64_t end = 0;
  for (ptrdiff_t j = 1; j <= words; ++j)
    own[words - j] ^= end = extend(end, &symbols[symbols.size() - j * kLettersPerWord]);
}

/// The other sequence may be the shorter one, by one letter.
void hash_all_flanks(std::span<const uint8_t> symbols, Buffer<uint64_t>& keys) {
  const auto length = static_cast<int>(symbols.size());
  keys.clear();
  hash_flanks(symbols, flank_words(length), keys);
  if (flank_words(length - 1) != flank_words(length)) hash_flanks(symbols, flank_words(length - 1), keys);
}

/// The edit distance if that is 0 or 1, and otherwise 2.
int edits_up_to_two(std::span<const uint8_t> a, std::span<const uint8_t> b) {
  if (a.size() > b.size()) std::swap(a, b);
  if (b.size() - a.size() > 1) return 2;
  size_t same = 0;
  while (same + kLettersPerWord <= a.size() && unequal_bits(&a[same], &b[same]) == 0) same += kLettersPerWord;
  while (same < a.size() && a[same] == b[same]) ++same;
  if (same == b.size()) return 0;
  const std::span<const uint8_t> after = b.subspan(same + 1);
  return std::ranges::equal(a.last(after.size()), after) ? 1 : 2;
}

class FlankIndex final : public SerialIndex {
 public:
  FlankIndex(const SequenceSet& targets, TargetRange range, size_t keys, const ForEach& for_each)
      : targets_(targets),
        range_(range),
        postings_(
            range.size(), keys, true,
            [&](uint32_t record, Buffer<uint64_t>& out) {
              hash_all_flanks(symbols_of(targets, range.first + record), out);
            },
            for_each) {}

  [[nodiscard]] bool gives_edit_distances() const override { return true; }

 private:
  Reach find_one(const Query& query, Workspace& workspace, std::vector<Candidate>& found) const override {
    LookUp& look_up = workspace.look_ups.front();
    hash_all_flanks(query.symbols, look_up.keys);
    postings_.prefetch_places(look_up.keys);
    postings_.prefetch_buckets(look_up.keys);
    const size_t before = found.size();
    if (!list_matching(postings_, range_, query, look_up, workspace, found)) return {};
    for (Candidate& candidate : std::span(found).subspan(before)) {
      candidate.edits = edits_up_to_two(query.symbols, symbols_of(targets_, candidate.target));
    }
    return {1};
  }

  const SequenceSet& targets_;
  TargetRange range_;
  Postings postings_;
};

}  // namespace

IndexType flank_index() {
  return {
      {"flanks"},
      [](int length) { return static_cast<size_t>(flank_words(length) + 1) * (length % kLettersPerWord == 0 ? 2 : 1); },
      [](const SequenceSet& targets, TargetRange range, size_t keys, const ForEach& for_each) {
        return std::make_unique<FlankIndex>(targets, range, keys, for_each);
      }};
}

}  // namespace pairwave
