// A sample of each record's words goes into a table, which tells the first record that had a word on either strand. A
// record that finds its words there reversed is compared with their owner more closely.
#include "core/filters/orientation.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/filters/base_words.hpp"
#include "kernels/support/prefetch.hpp"

namespace pairwave {
namespace {

constexpr int kWordLength = kLongestBaseWord;
constexpr int kShortestJudged = 100;
/// More than a primer has.
constexpr int kManyWords = 20;
constexpr uint32_t kNobody = UINT32_MAX;

/// The lower of a word's code and its reverse complement's, and which of the two that was.
struct Word {
  uint32_t code;
  bool flipped;
};

/// Visits the words whose middle is a palindrome of so many `pairs` of letters. Both strands then give the same words,
/// and each pair leaves a quarter of them.
template <class Visit>
void for_each_word(std::span<const uint8_t> symbols, int pairs, Visit visit) {
  constexpr int kMiddle = kWordLength / 2;
  constexpr int kStartsAtOnce = 64;
  const int starts = static_cast<int>(symbols.size()) - kWordLength + 1;
  for (int first = 0; first < starts; first += kStartsAtOnce) {
    const int count = std::min(kStartsAtOnce, starts - first);
    uint64_t sampled = 0;
    for (int k = 0; k < count; k += kLettersPerWord) {
      const uint8_t* middle = &symbols[first + k + kMiddle];
      uint64_t unpaired = 0;
      for (int pair = 0; pair < pairs; ++pair)
        unpaired |= word_at(middle - 1 - pair) ^ word_at(middle + pair) ^ 3 * kEachByte;
      // Each byte that is zero gives a bit.
      sampled |= (~(unpaired + 0x7f * kEachByte) & 0x80 * kEachByte) * 0x0002040810204081 >> 56 << k;
    }
    for (sampled &= UINT64_MAX >> (kStartsAtOnce - count); sampled != 0; sampled &= sampled - 1) {
      const std::optional<uint32_t> code = base_word_at(&symbols[first + std::countr_zero(sampled)]);
      if (!code) continue;
      const uint32_t other = reverse_complement(*code);
      if (*code != other) visit(Word{std::min(*code, other), other < *code});
    }
  }
}

/// The distinct words of a sequence, with their orientation in the lowest bit.
std::vector<uint64_t> sorted_words(std::span<const uint8_t> symbols, int pairs, const std::vector<uint64_t>* among) {
  std::vector<uint64_t> words;
  for_each_word(symbols, pairs, [&](Word word) {
    const auto code_of = [](uint64_t entry) { return entry >> 1; };
    if (among == nullptr || std::ranges::binary_search(*among, word.code, {}, code_of))
      words.push_back(uint64_t{word.code} << 1 | (word.flipped ? 1 : 0));
  });
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
  return words;
}

bool are_opposed(std::span<const uint8_t> a, std::span<const uint8_t> b) {
  constexpr size_t kLongestInFull = 4096;
  if (a.size() > b.size()) std::swap(a, b);
  if (b.size() < kShortestJudged) return false;
  int pairs = 0;
  while (pairs < kWordLength / 4 && a.size() >> 2 * pairs > kLongestInFull) ++pairs;
  const std::vector<uint64_t> own = sorted_words(a, pairs, nullptr);
  std::array<int, 2> shared = {};  // As they are, and reversed.
  for (const uint64_t word : sorted_words(b, pairs, &own)) {
    for (const uint64_t strand : {0, 1}) shared.at(strand) += std::ranges::binary_search(own, word ^ strand) ? 1 : 0;
  }
  const double by_chance = static_cast<double>(own.size()) * static_cast<double>(b.size()) / 0x1p32;
  return shared[1] >= kManyWords + 3 * by_chance && shared[1] > 4 * shared[0];
}

}  // namespace

/// A hash table from words to the first record that has each, in either orientation.
class Orientation::Owners {
 public:
  struct Entry {
    uint32_t code = 0;
    std::array<uint32_t, 2> owners = {kNobody, kNobody};

    [[nodiscard]] bool is_free() const { return (owners[0] & owners[1]) == kNobody; }
  };

  /// In a collection with more distinct words, the later records are compared only with the earlier ones.
  [[nodiscard]] bool is_full() const { return size_ >= kMostWords; }

  [[nodiscard]] const Entry& find(uint32_t code) const { return entries_[place_of(code)]; }

  /// Visits a sequence's words, a few at a time, after their entries have been asked for.
  template <class Visit>
  void look_up(std::span<const uint8_t> symbols, int pairs, Visit visit) const {
    std::array<Word, 64> words;
    size_t count = 0;
    for_each_word(symbols, pairs, [&](Word word) {
      prefetch(&entries_[home_of(word.code)]);
      words[count++] = word;
      if (count == words.size()) std::ranges::for_each_n(words.begin(), std::exchange(count, 0), visit);
    });
    std::ranges::for_each_n(words.begin(), count, visit);
  }

  const Entry& add(Word word, uint32_t record) {
    if (2 * size_ > entries_.size()) grow();
    Entry& entry = entries_[place_of(word.code)];
    if (entry.is_free() && is_full()) return entry;
    size_ += entry.is_free() ? 1 : 0;
    entry.code = word.code;
    uint32_t& owner = entry.owners[word.flipped ? 1 : 0];
    owner = std::min(owner, record);
    return entry;
  }

 private:
  static constexpr size_t kMostWords = size_t{1} << 20;

  [[nodiscard]] size_t home_of(uint32_t code) const { return uint64_t{code * 0x9e3779b1U} * entries_.size() >> 32; }

  [[nodiscard]] size_t place_of(uint32_t code) const {
    size_t place = home_of(code);
    while (entries_[place].code != code && !entries_[place].is_free()) place = (place + 1) & (entries_.size() - 1);
    return place;
  }

  void grow() {
    for (const Entry& entry : std::exchange(entries_, Buffer<Entry>(2 * entries_.size()))) {
      if (!entry.is_free()) entries_[place_of(entry.code)] = entry;
    }
  }

  Buffer<Entry> entries_ = Buffer<Entry>(256);
  size_t size_ = 0;
};

/// The owners of one record's words.
class Orientation::Tally {
 public:
  void note(const Owners::Entry& entry, Word word) {
    const uint32_t opposite = entry.owners[word.flipped ? 0 : 1];
    // A word that its owner has in both orientations tells nothing.
    if (opposite != kNobody && entry.owners[0] != entry.owners[1]) opposite_.push_back(opposite);
  }

  /// Whether the record is opposed to the one that has the most of its words reversed. It starts afresh then.
  bool finds_opposite(std::span<const uint8_t> symbols, const SequenceSet& owners, uint32_t itself) {
    if (opposite_.empty()) return false;
    std::erase(opposite_, itself);
    std::ranges::sort(opposite_);
    std::span<const uint32_t> most;
    for (auto first = opposite_.begin(), last = first; first != opposite_.end(); first = last) {
      last = std::upper_bound(first, opposite_.end(), *first);
      if (last - first > std::ssize(most)) most = {first, last};
    }
    const bool found = most.size() > 1 && are_opposed(symbols, symbols_of(owners, most[0]));
    opposite_.clear();
    return found;
  }

 private:
  std::vector<uint32_t> opposite_;
};

Orientation::Orientation(const SequenceSet& sequences, const ForEach& for_each)
    : sequences_(sequences),
      // In a large collection, a record has closer relatives, so fewer words tell.
      pairs_(sequences.bytes().size() < size_t{1} << 22 ? 1 : 2),
      owners_(std::make_unique<Owners>()) {
  const auto is_judged = [](int length) { return length >= kShortestJudged; };
  if (std::ranges::none_of(sequences.lengths(), is_judged)) return;
  uint32_t record = 0;
  for (Tally tally; record < sequences.size() && !owners_->is_full() && !mixed_; ++record) {
    const std::span<const uint8_t> symbols = symbols_of(sequences, record);
    owners_->look_up(symbols, pairs_, [&](Word word) { tally.note(owners_->add(word, record), word); });
    mixed_ = tally.finds_opposite(symbols, sequences, record);
  }

  constexpr uint32_t kRecordsPerTask = 256;
  std::atomic<bool> found = mixed_;
  for_each(divide_up(sequences.size() - record, kRecordsPerTask), [&](size_t task) {
    const auto first = static_cast<uint32_t>(record + task * kRecordsPerTask);
    if (!found && opposes_any(sequences, first, std::min(first + kRecordsPerTask, sequences.size()))) found = true;
  });
  mixed_ = found;
}

Orientation::~Orientation() = default;

bool Orientation::opposes_any(const SequenceSet& others, uint32_t first, uint32_t last) const {
  Tally tally;
  for (uint32_t record = first; record < last; ++record) {
    const std::span<const uint8_t> symbols = symbols_of(others, record);
    owners_->look_up(symbols, pairs_, [&](Word word) { tally.note(owners_->find(word.code), word); });
    if (tally.finds_opposite(symbols, sequences_, kNobody)) return true;
  }
  return false;
}

bool Orientation::is_mixed_with(const SequenceSet& others) const {
  return mixed_ || opposes_any(others, 0, others.size()) || Orientation(others, on_this_thread).is_mixed();
}

}  // namespace pairwave
