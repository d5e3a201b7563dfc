// Pieces with positions. A hit holds some exact pieces of its pattern (demands.cpp), and has at most e gap columns. So
// those pieces lie within e diagonals of each other, and in two neighbouring bins of more than e diagonals.
//
// A part of the texts is indexed at a time. Each family then counts the places of its pieces in bins that stay in the
// cache. It counts every member's pieces, so its counts are at least those of any member. Where they are high enough,
// it looks at the diagonals themselves. A hit that covers few letters needs few pieces, but also has few gaps.
#include <bit>
#include <cmath>
#include <numeric>

#include "core/filters/costs.hpp"
#include "core/filters/lead_source.hpp"
#include "core/filters/letter_classes.hpp"
#include "kernels/support/prefetch.hpp"

namespace pairwave {
namespace {

constexpr int kMostKeyBits = 18;
constexpr int kIndexedLetters = 1 << 20;
/// Its pieces are counted in 16 bits.
constexpr int kLongestCountedPattern = 1 << 15;

/// The bins of a pattern are 2^shift diagonals wide.
int bin_shift(const Demands& demands, int m) {
  return std::max(5, static_cast<int>(std::bit_width(static_cast<unsigned>(demands.most_edits(m)))));
}

/// What hits of some lengths have: so many pieces within so many diagonals.
struct Case {
  int pieces;
  int edits;
};

std::array<Case, 3> cases_of(const Demands& demands, int m, int k) {
  std::array<Case, 3> cases = {};
  const int least = demands.least_covered(m);
  for (int third = 0; third < 3; ++third) {
    const Span covered = {least + (m - least) * third / 3, least + (m - least) * (third + 1) / 3 + 1};
    cases.at(third) = {demands.whole_pieces(covered, k), demands.most_edits(covered.last - 1)};
  }
  return cases;
}

/// About the chance that a count with this mean is at least `least`, by Poisson's law.
double chance_of(int least, double mean) {
  return least <= mean ? 1 : std::exp(least - mean + least * std::log(mean / least)) / std::sqrt(2 * least);
}

class PieceLeads final : public LeadSource {
 public:
  PieceLeads(const Demands& demands, std::span<const Family> families, int k)
      : demands_(demands), classes_(demands.scoring()), k_(k), key_bits_(std::min(kMostKeyBits, k * classes_.bits)) {
    const Scheme& scheme = demands.scoring().scheme;
    for (int symbol = 0; symbol < scheme.symbols; ++symbol) matchable_ |= scheme.equal[symbol];
    for (const Family& family : families) add(family);
  }

  void find(const Batch& batch, std::vector<Lead>& leads) const override {
    const std::vector<Part> parts = parts_of(batch.texts);
    std::vector<std::vector<Lead>> found(parts.size());
    batch.for_each(parts.size(), [&](size_t k) { find_in(parts[k], batch.texts, found[k]); });
    for (const std::vector<Lead>& some : found) leads.insert(leads.end(), some.begin(), some.end());
  }

 private:
  struct Piece {
    uint32_t key;
    int offset;

    auto operator<=>(const Piece&) const = default;
  };

  struct Sought {
    Family members;
    int length;
    std::array<Case, 3> cases;
    int shift;
    std::vector<Piece> pieces;
  };

  /// Stretches of the texts, one after another. A stretch's letter i has the place i + shift.
  struct Part {
    struct Stretch {
      uint32_t text;
      Span span;
      int shift;
    };

    std::vector<Stretch> stretches;
    int size = 0;
  };

  /// The places of each key, ascending.
  struct Places {
    Buffer<uint32_t> starts;
    Buffer<int> places;
  };

  [[nodiscard]] uint32_t key_of(uint64_t word) const {
    const int bits = k_ * classes_.bits;
    word &= (uint64_t{1} << bits) - 1;
    return bits <= kMostKeyBits ? word : word * 0x9e3779b97f4a7c15 >> (64 - kMostKeyBits);
  }

  void add(const Family& family) {
    const int m = demands_.patterns().length(family[0]);
    Sought& sought = sought_.emplace_back(Sought{family, m, cases_of(demands_, m, k_), bin_shift(demands_, m)});
    int most_vague = 0;
    for (const uint32_t pattern : family) {
      const uint8_t* symbols = demands_.patterns().sequences.symbols(pattern);
      int vague = 0;  // Pieces that several words match count as present.
      for (int offset = 0; offset + k_ <= m; offset += k_) {
        uint64_t word = 0;
        int words = 1;
        for (const uint8_t symbol : std::span(symbols + offset, k_)) {
          words = std::min(2, words * std::popcount(classes_.of_pattern[symbol]));
          word = word << classes_.bits | std::countr_zero(classes_.of_pattern[symbol]) % classes_.count;
        }
        if (words == 1) sought.pieces.push_back({key_of(word), offset});
        vague += words > 1 ? 1 : 0;
      }
      most_vague = std::max(most_vague, vague);
    }
    for (Case& one : sought.cases) one.pieces -= most_vague;
    std::ranges::sort(sought.pieces);
    sought.pieces.erase(std::ranges::unique(sought.pieces).begin(), sought.pieces.end());
    overlap_ = std::max(overlap_, m + demands_.most_edits(m));
  }

  /// Each hit lies wholly in some stretch.
  [[nodiscard]] std::vector<Part> parts_of(std::span<const SearchedText> texts) const {
    const int most = std::max(kIndexedLetters, 4 * overlap_);
    std::vector<Part> parts;
    for (uint32_t text = 0; text < texts.size(); ++text) {
      for (Span span; span.last < texts[text].size();) {
        if (parts.empty() || parts.back().size > most / 2) parts.emplace_back();
        Part& part = parts.back();
        span.first = std::max(0, span.last - overlap_);
        span.last = span.first + std::min(most - part.size, texts[text].size() - span.first);
        part.stretches.push_back({text, span, part.size - span.first});
        part.size += span.size();
      }
    }
    return parts;
  }

  /// Calls visit(key, place) for each word that a piece could equal.
  template <class Visit>
  void for_each_word(const Part& part, std::span<const SearchedText> texts, Visit visit) const {
    const int bits = classes_.bits;
    const uint32_t matchable = matchable_;
    for (const auto& [text, span, shift] : part.stretches) {
      const uint8_t* letters = texts[text].letters.data();
      uint64_t word = 0;
      for (int at = span.first, first_end = at + k_ - 1; at < span.last; ++at) {
        word = word << bits | classes_.of_target[letters[at]];
        if ((matchable >> letters[at] & 1) == 0) [[unlikely]]
          first_end = at + k_;
        if (at >= first_end) visit(key_of(word), at + 1 - k_ + shift);
      }
    }
  }

  [[nodiscard]] Places index(const Part& part, std::span<const SearchedText> texts) const {
    Places index;
    index.starts.assign((size_t{1} << key_bits_) + 2, 0);
    uint32_t* starts = index.starts.data();
    for_each_word(part, texts, [=](uint32_t key, int /*place*/) { ++starts[key + 2]; });
    std::partial_sum(index.starts.begin(), index.starts.end(), starts);
    index.places.resize(index.starts.back() + 1);
    int* places = index.places.data();
    for_each_word(part, texts, [=](uint32_t key, int place) { places[starts[key + 1]++] = place; });
    return index;
  }

  /// A piece counts once in a bin, so a run of one letter adds little.
  static void count(const Sought& sought, const Places& index, uint16_t* bins) {
    constexpr size_t kAhead = 4;
    const std::span<const Piece> pieces = sought.pieces;
    const int shift = sought.shift;
    for (size_t k = 0; k < pieces.size(); ++k) {
      if (k + kAhead < pieces.size()) prefetch(&index.places[index.starts[pieces[k + kAhead].key]]);
      const int to_diagonal = sought.length - pieces[k].offset;
      const int* end = index.places.data() + index.starts[pieces[k].key + 1];
      int previous = -1;
      for (const int* place = index.places.data() + index.starts[pieces[k].key]; place != end; ++place) {
        const int bin = (*place + to_diagonal) >> shift;
        bins[bin] += bin != previous ? 1 : 0;
        previous = bin;
      }
    }
  }

  /// The places that hold the hits whose pieces are on these diagonals.
  static std::vector<Span> windows_in(const Sought& sought, const Places& index, Span diagonals) {
    const int m = sought.length;
    if (std::ranges::min(sought.cases, {}, &Case::pieces).pieces < 1)
      return {{diagonals.first - m - sought.cases.back().edits, diagonals.last + sought.cases.back().edits}};
    std::vector<int> found;
    for (const auto [key, offset] : sought.pieces) {
      const int* end = index.places.data() + index.starts[key + 1];
      for (const int* place =
               std::lower_bound(index.places.data() + index.starts[key], end, diagonals.first - m + offset);
           place != end && *place + m - offset < diagonals.last; ++place) {
        found.push_back(*place + m - offset);
      }
    }
    std::ranges::sort(found);
    std::vector<Span> windows;
    for (size_t first = 0; first < found.size(); ++first) {
      for (const auto [pieces, edits] : sought.cases) {
        if (first + pieces > found.size() || found[first + pieces - 1] - found[first] > edits) continue;
        const Span window = {found[first] - m - edits, found[first] + edits};
        if (windows.empty() || windows.back().last < window.first) windows.push_back(window);
        windows.back() = {std::min(windows.back().first, window.first), std::max(windows.back().last, window.last)};
      }
    }
    return windows;
  }

  void find_in(const Part& part, std::span<const SearchedText> texts, std::vector<Lead>& leads) const {
    constexpr int kBlock = 64;
    const Places places = index(part, texts);
    const std::vector<Span> wild = wild_places(part, texts);
    Buffer<uint16_t> bins;
    for (const Sought& sought : sought_) {
      const int edits = demands_.most_edits(sought.length);
      const int count_of_bins = ((part.size + sought.length) >> sought.shift) + 1;
      bins.assign(round_up(count_of_bins, kBlock) + 1, 0);
      count(sought, places, bins.data());
      const auto needed = static_cast<uint16_t>(std::max(0, std::ranges::min(sought.cases, {}, &Case::pieces).pieces));
      const auto passes = [&, counts = bins.data()](int bin) {
        return static_cast<uint16_t>(counts[bin] + counts[bin + 1]) >= needed;
      };
      for (int first = 0; first < count_of_bins; first += kBlock) {
        // Most blocks have no such bin, and the test for that runs on the vector units.
        uint16_t any = 0;
        for (int bin = first; bin < first + kBlock; ++bin) any |= passes(bin) ? 1 : 0;
        for (int bin = first; any != 0 && bin < first + kBlock; ++bin) {
          if (!passes(bin)) continue;
          const int start = bin << sought.shift;
          while (bin + 1 < first + kBlock && passes(bin + 1)) ++bin;
          for (const Span window : windows_in(sought, places, {start, (bin + 2) << sought.shift}))
            add_leads(sought, part, window, leads);
        }
      }
      for (const Span span : wild)
        add_leads(sought, part, {span.first - sought.length - edits, span.last + sought.length + edits}, leads);
    }
  }

  /// No key sees what a wildcard in the text matches, so every hit that could cover one gets a lead.
  [[nodiscard]] std::vector<Span> wild_places(const Part& part, std::span<const SearchedText> texts) const {
    std::vector<Span> spans;
    for (const auto& [text, span, shift] : part.stretches) {
      for (int at = span.first; classes_.wildcards != 0 && at < span.last; ++at) {
        if ((classes_.wildcards >> texts[text].letters[at] & 1) == 0) continue;
        if (spans.empty() || spans.back().last + overlap_ < at + shift) spans.push_back({at + shift});
        spans.back().last = at + shift + 1;
      }
    }
    return spans;
  }

  static void add_leads(const Sought& sought, const Part& part, Span places, std::vector<Lead>& leads) {
    const auto end_of = [](const Part::Stretch& stretch) { return stretch.span.last + stretch.shift; };
    for (auto stretch = std::ranges::upper_bound(part.stretches, places.first, {}, end_of);
         stretch != part.stretches.end() && stretch->span.first + stretch->shift < places.last; ++stretch) {
      const Span window = {std::max(stretch->span.first, places.first - stretch->shift),
                           std::min(stretch->span.last, places.last - stretch->shift)};
      for (const uint32_t pattern : sought.members)
        leads.push_back({.query = pattern, .target = stretch->text, .window = window});
    }
  }

  const Demands& demands_;
  LetterClasses classes_;
  int k_;
  int key_bits_;
  uint32_t matchable_ = 0;  ///< The text's symbols that equal anything.
  int overlap_ = 0;
  std::vector<Sought> sought_;
};

}  // namespace

std::unique_ptr<LeadSource> piece_leads(const Demands& demands, std::span<const Family> families, int k) {
  return std::make_unique<PieceLeads>(demands, families, k);
}

double piece_cost(const Demands& demands, const Family& family, int k) {
  const int m = demands.patterns().length(family[0]);
  if (m > kLongestCountedPattern) return INFINITY;
  const std::array<Case, 3> cases = cases_of(demands, m, k);
  const int needed = std::ranges::min(cases, {}, &Case::pieces).pieces;
  if (needed < 1) return INFINITY;
  const double letters = cost::effective_letters(demands.scoring().alphabet.kind());
  const double pieces = m / static_cast<double>(k) * std::min(3.0, 1 + static_cast<double>(family.size() - 1) / 50);
  const double places = pieces * std::max(std::pow(letters, -k), std::exp2(-kMostKeyBits));
  const double width = std::exp2(bin_shift(demands, m));
  const double skewed = cost::kSkew * places;
  double total = skewed * cost::kTextPosting + pieces * cost::kKey / kIndexedLetters +
                 (0.1 + chance_of(needed, 2 * width * std::midpoint(places, skewed)) * pieces * cost::kSeed) / width;
  for (const auto [least, edits] : cases)
    total +=
        skewed * chance_of(least - 1, (edits + 1) * std::midpoint(places, skewed)) * lead_cost(demands, family) / least;
  return total;
}

}  // namespace pairwave
