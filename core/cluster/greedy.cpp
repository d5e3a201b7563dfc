// Greedy clustering in batches, with the result of taking one sequence at a time.
//
// 1. Each sequence of a batch gets its best among the older representatives.
// 2. Those without one are compared with each other, which shows in order who becomes a representative.
// 3. The rest of the batch meets these fresh representatives. One that is earlier and better takes the sequence over.
#include <numeric>

#include "core/cluster/methods.hpp"

namespace pairwave::cluster {
namespace {

using Link = Comparer::Link;
using Places = std::vector<uint32_t>;

/// So many sequences are worth comparing with each other, even if most of them turn out not to be representatives.
constexpr size_t kFewNewcomers = 256;
constexpr size_t kMostGrowth = 4;
/// The links among newcomers are held. A few for each are usual, and many are a sign of wasted work.
constexpr size_t kLinksPerNewcomer = 16;

class Greedy {
 public:
  Greedy(Comparer& comparer, Sequences sequences)
      : comparer_(comparer), sequences_(sequences), chosen_(sequences.size(), kNone) {}

  Places run() {
    for (size_t size = kFewNewcomers; first_ < sequences_.size();) {
      Places batch(std::min(size, sequences_.size() - first_));
      std::iota(batch.begin(), batch.end(), first_);
      const size_t newcomers = settle(batch);
      first_ += batch.size();
      // Each batch indexes all representatives anew, so they should grow by a good share each time.
      const size_t wanted = std::max(kFewNewcomers, representatives_.size() / 2);
      size = std::min(size * wanted / std::max<size_t>(1, newcomers), size * kMostGrowth);
    }
    return std::move(chosen_);
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  struct TooManyLinks {};

  /// Returns how many of the batch passed with no older representative.
  size_t settle(const Places& batch) {
    const double share = kShareOfMethod * static_cast<double>(batch.size()) / static_cast<double>(sequences_.size());
    const size_t older = representatives_.size();
    ranks_.assign(batch.size(), {});
    comparer_.expect(share / (older > 0 ? 2 : 1));
    offer(batch, representatives_, true);

    Places newcomers = without(batch, [&](uint32_t place) { return chosen_[place] != kNone; });
    const size_t count = newcomers.size();
    comparer_.expect(share / 4);
    elect(std::move(newcomers));

    comparer_.expect(share / 4);
    offer(without(batch, [&](uint32_t place) { return chosen_[place] == place; }), since(older), false);
    return count;
  }

  /// Gives each of the places the best of the earlier representatives that it passes with, unless it has one as good.
  void offer(std::span<const uint32_t> places, std::span<const uint32_t> representatives, bool all_are_earlier) {
    comparer_.cross(sequences_at(places), sequences_at(representatives), all_are_earlier,
                    [&](std::span<const Link> links) {
                      for (const Link& link : links) {
                        const uint32_t place = places[link.query];
                        Fraction& rank = ranks_[place - first_];
                        if (representatives[link.target] > place || (chosen_[place] != kNone && !(rank < link.rank)))
                          continue;
                        chosen_[place] = representatives[link.target];
                        rank = link.rank;
                      }
                    });
  }

  /// Makes a representative of each newcomer that passes with no earlier one.
  void elect(Places newcomers) {
    if (try_to_elect(newcomers)) return;
    // Most are alike, so the representatives among a few of them rule out many of the others.
    const size_t older = representatives_.size();
    const auto few = newcomers.begin() + std::ssize(newcomers) / 8;
    elect({newcomers.begin(), few});
    newcomers.erase(newcomers.begin(), few);
    offer(newcomers, since(older), true);
    elect(without(std::move(newcomers), [&](uint32_t place) { return chosen_[place] != kNone; }));
  }

  /// The same at one go. It gives up, and returns false, if too many pairs pass.
  bool try_to_elect(const Places& newcomers) {
    const size_t most = kLinksPerNewcomer * newcomers.size() + kFewNewcomers * kFewNewcomers;
    std::vector<std::pair<uint32_t, uint32_t>> pairs;
    try {
      comparer_.all(sequences_at(newcomers), [&](std::span<const Link> links) {
        if (pairs.size() + links.size() > most) throw TooManyLinks();
        for (const Link& link : links) pairs.emplace_back(newcomers[link.query], newcomers[link.target]);
      });
    } catch (const TooManyLinks&) {
      return false;
    }
    // The links came from the last newcomer to the first.
    auto pair = pairs.rbegin();
    for (const uint32_t place : newcomers) {
      bool passes = false;
      for (; pair != pairs.rend() && pair->first == place; ++pair)
        passes = passes || chosen_[pair->second] == pair->second;
      if (passes) continue;
      chosen_[place] = place;
      representatives_.push_back(place);
    }
    return true;
  }

  template <class Drops>
  static Places without(Places places, Drops drops) {
    std::erase_if(places, drops);
    return places;
  }

  [[nodiscard]] std::span<const uint32_t> since(size_t older) const {
    return std::span(representatives_).subspan(older);
  }

  [[nodiscard]] std::vector<uint32_t> sequences_at(std::span<const uint32_t> places) const {
    std::vector<uint32_t> sequences(places.size());
    std::ranges::transform(places, sequences.begin(), [&](uint32_t place) { return sequences_[place]; });
    return sequences;
  }

  Comparer& comparer_;
  Sequences sequences_;
  Places chosen_;  ///< Each place's best representative so far.
  Places representatives_;
  size_t first_ = 0;             ///< The batch's first place.
  std::vector<Fraction> ranks_;  ///< Of the batch's places with their chosen representatives.
};

}  // namespace

std::vector<uint32_t> greedy(Comparer& comparer, Sequences sequences) { return Greedy(comparer, sequences).run(); }

}  // namespace pairwave::cluster
