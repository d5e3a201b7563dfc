#include "core/filters/likely_strand.hpp"

#include <algorithm>
#include <bit>

#include "core/filters/base_words.hpp"
#include "core/filters/index.hpp"
#include "core/filters/piece_loss.hpp"
#include "kernels/model/windows.hpp"

namespace pairwave {
namespace {

/// Which words a sequence may have, with a bit for each hash.
class WordSet {
 public:
  WordSet(std::span<const uint8_t> symbols, uint32_t wildcards)
      : symbols_(symbols),
        hash_bits_(std::min(kMostHashBits, static_cast<int>(std::bit_width(symbols.size() | 7)) + kSpareBits)),
        word_length_(hash_bits_ / 2 + 1),
        wild_windows_(count_wild_windows(symbols, wildcards, word_length_)),
        bits_(size_t{1} << (hash_bits_ - 6)) {
    // A window with a code gives a word that is not there, which can only hide a broken piece.
    for (uint32_t word = 0; const uint8_t symbol : symbols) {
      const uint64_t hash = hash_of(word = word >> 2 | (symbol & 3U) << 2 * (word_length_ - 1));
      bits_[hash / 64] |= uint64_t{1} << hash % 64;
    }
  }

  [[nodiscard]] bool is_of(std::span<const uint8_t> symbols) const {
    return symbols.data() == symbols_.data() && symbols.size() == symbols_.size();
  }
  [[nodiscard]] int word_length() const { return word_length_; }

  /// How many pieces of another sequence are surely broken, on each strand.
  [[nodiscard]] std::array<int, 2> count_broken(std::span<const uint8_t> other) const {
    std::array<int, 2> broken = {-wild_windows_, -wild_windows_};
    for (; other.size() >= kLongestBaseWord; other = other.subspan(word_length_)) {
      const std::optional<uint32_t> word = base_word_at(other.data());
      if (!word) continue;
      const std::array words = {*word & UINT32_MAX >> 2 * (kLongestBaseWord - word_length_),
                                reverse_complement(*word, word_length_)};
      for (const int strand : {0, 1}) {
        const uint64_t hash = hash_of(words[strand]);
        broken[strand] += static_cast<int>(~bits_[hash / 64] >> hash % 64 & 1);
      }
    }
    return {std::max(0, broken[0]), std::max(0, broken[1])};
  }

 private:
  /// At most one bit in sixteen is set, so few pieces seem to be there by chance.
  static constexpr int kSpareBits = 4;
  static constexpr int kMostHashBits = 30;

  [[nodiscard]] uint64_t hash_of(uint32_t word) const { return word * 0x9e3779b97f4a7c15 >> (64 - hash_bits_); }

  std::span<const uint8_t> symbols_;
  int hash_bits_;
  int word_length_;
  int wild_windows_;
  std::vector<uint64_t> bits_;
};

bool is_search(const Scheme& scheme, size_t query_length, size_t target_length) {
  return !scheme.unit_costs() && Windows::suit(scheme) && target_length > 4 * query_length;
}

}  // namespace

bool tells_strands_apart(const Compared& compared) {
  constexpr double kLongSequence = 2000;
  return compared.scoring.both_strands() && compared.scoring.reads_records_whole() &&
         compared.scoring.scheme.mode != Mode::hamming &&
         std::min(compared.queries.mean_length(), compared.targets.mean_length()) > kLongSequence;
}

void find_likely_strands(const Compared& compared, std::span<Lead> leads, const ForEach& for_each) {
  constexpr size_t kLeadsPerTask = 64;
  const Scheme& scheme = compared.scoring.scheme;
  const Scheme transposed = scheme.transposed();
  for_each(divide_up(leads.size(), kLeadsPerTask), [&](size_t task) {
    std::optional<WordSet> words;
    for (Lead& lead :
         leads.subspan(task * kLeadsPerTask, std::min(kLeadsPerTask, leads.size() - task * kLeadsPerTask))) {
      const std::span<const uint8_t> query = symbols_of(compared.queries.sequences, lead.query);
      const std::span<const uint8_t> target = symbols_of(compared.targets.sequences, lead.target);
      // The pieces should be those of the shorter sequence. If it hardly matters, the query's words serve many pairs.
      const bool cuts_target = target.size() <= query.size() + query.size() / 16;
      const auto [cut, whole] = cuts_target ? std::pair(target, query) : std::pair(query, target);
      if (!words || !words->is_of(whole)) words.emplace(whole, wildcards_of(scheme));

      const PieceLoss loss(cuts_target ? transposed : scheme, words->word_length());
      const std::array<int, 2> broken = words->count_broken(loss.inner(cut));
      const auto ceiling = [&](int strand) {
        return loss.ceiling(static_cast<int>(cut.size()), static_cast<int>(whole.size()), broken[strand]);
      };
      // A noisy read will not rule out its other strand, and in a long target its score narrows no band. Such reads all
      // start on one strand, so that a device gets them in two full lists rather than four small ones.
      const bool gains = !is_search(scheme, query.size(), target.size()) || 2 * broken[1] < broken[0];
      lead.view = gains && broken[1] < broken[0] ? 1 : 0;
      lead.ceiling = ceiling(lead.view);
      lead.runner_up = ceiling(1 - lead.view);
    }
  });
}

}  // namespace pairwave
