// Without a limit on edits, only the score can tell where hits are. A device finds it for each pattern and each tile of
// the texts, at the rate of a rectangle.
#include <atomic>
#include <bit>
#include <map>

#include "core/filters/costs.hpp"
#include "core/filters/relaxed_bound.hpp"
#include "core/filters/tiles.hpp"

namespace pairwave {
namespace {

/// How much more than `first` a pattern of its family can score against any text.
int lead_over(const Scheme& scheme, std::span<const uint8_t> pattern, std::span<const uint8_t> first) {
  int total = 0;
  for (size_t k = 0; k < pattern.size(); ++k) {
    int most = 0;
    for (int letter = 0; pattern[k] != first[k] && letter < scheme.symbols; ++letter)
      most = std::max(most, scheme.score[pattern[k]][letter] - scheme.score[first[k]][letter]);
    total += most;
  }
  return total;
}

class ScoreLeads final : public LeadSource {
 public:
  ScoreLeads(const Demands& demands, std::span<const Family> families, bool shared)
      : demands_(demands), relaxes_(shared) {
    const SequenceSet& patterns = demands.patterns().sequences;
    for (const Family& family : families) {
      // Patterns of about one length need about the same overlap.
      const auto length = static_cast<unsigned>(patterns.length(family[0]));
      Class& own = classes_[static_cast<int>(std::bit_width(length / kShortPattern))];
      for (const uint32_t pattern : family) {
        const int lead = lead_over(*scheme(), symbols_of(patterns, pattern), symbols_of(patterns, family[0]));
        own.members.push_back({pattern, shared ? family[0] : pattern, shared ? lead : 0});
        own.patterns.push_back(pattern);
      }
      letters_ += length;
    }
  }

  [[nodiscard]] const Scheme* scheme() const override { return &demands_.scoring().scheme; }
  [[nodiscard]] double cells_per_letter() const override { return letters_; }

  void find(const Batch& batch, std::vector<Lead>& leads) const override {
    for (const auto& [size, own] : classes_) find(own, batch, leads);
  }

 private:
  static constexpr unsigned kShortPattern = 128;

  struct Member {
    uint32_t pattern;
    uint32_t speaker;  ///< The pattern whose score stands for its own.
    int lead;
  };

  struct Class {
    std::vector<Member> members;
    std::vector<uint32_t> patterns;
    mutable std::atomic<int> relaxed_block = kUnknown;  ///< The first large batch chooses it.
  };

  /// The side that fills a grid's lanes has a limit on its length, which is higher for a CPU's relaxed scores.
  static int64_t tile_length(size_t queries, int64_t overlap) {
    constexpr int64_t kInLanes = 9984;
    constexpr int64_t kInRelaxedLanes = 36000;
    constexpr size_t kQueriesThatFillLanes = 256;
    const int64_t limit = queries >= kQueriesThatFillLanes ? INT64_MAX
                          : 4 * overlap <= kInLanes        ? kInLanes
                                                           : kInRelaxedLanes;
    return std::max({std::min(12 * overlap, limit), 2 * overlap, int64_t{1024}});
  }

  void find(const Class& own, const Batch& batch, std::vector<Lead>& leads) const {
    const int lowest = batch.floors.lowest(batch.texts, own.patterns);
    std::map<uint32_t, std::vector<Member>> spoken_for;
    int floor = lowest;
    int overlap = 0;
    for (Member member : own.members) {
      // A floor that is much lower would let chance hits through.
      if (member.lead > lowest / 4) member = {member.pattern, member.pattern, 0};
      spoken_for[member.speaker].push_back(member);
      floor = std::min(floor, lowest - member.lead);
      overlap = std::max(overlap, demands_.longest_span(member.pattern, lowest));
    }
    std::vector<uint32_t> speakers;
    speakers.reserve(spoken_for.size());
    for (const auto& [speaker, members] : spoken_for) speakers.push_back(speaker);

    const SequenceSet& patterns = demands_.patterns().sequences;
    Tiles::cover(batch.texts, tile_length(speakers.size(), overlap), overlap, [&](const Tiles& tiles) {
      const auto reaches = [&](const Hit& hit, const Member& member) {
        return hit.score >= batch.floors.in(batch.texts[tiles.origin(hit.target).text], member.pattern) - member.lead;
      };
      const auto passes = [&](const Hit& hit) {
        return hit.score >= floor && std::ranges::any_of(spoken_for.at(hit.query), std::bind_front(reaches, hit));
      };
      if (relaxes_ && own.relaxed_block == kUnknown) {
        if (const std::optional<int> chosen = block_for(speakers, tiles, passes)) own.relaxed_block = *chosen;
      }
      const int block = own.relaxed_block != kUnknown ? own.relaxed_block.load() : 0;
      Hits hits = tiles.hits(batch.on_device, *scheme(), patterns, speakers, floor, block);
      std::erase_if(hits, std::not_fn(passes));
      for (const Hit& hit : hits) {
        const auto [text, tile] = tiles.origin(hit.target);
        for (const Member& member : spoken_for[hit.query]) {
          if (reaches(hit, member)) leads.push_back({.query = member.pattern, .target = text, .window = tile});
        }
      }
    });
  }

  [[nodiscard]] std::optional<int> block_for(std::span<const uint32_t> speakers, const Tiles& tiles,
                                             const Passes& passes) const {
    SequenceSet queries;
    for (const uint32_t speaker : speakers) queries.append(demands_.patterns().sequences, speaker, speaker + 1);
    const double cells = static_cast<double>(queries.bytes().size()) * static_cast<double>(tiles.set().bytes().size());
    return choose_relaxed_block(*scheme(), {&queries, &tiles.set()}, cells, [&](const Hit& hit) {
      return passes({speakers[hit.query], hit.target, hit.score});
    });
  }

  const Demands& demands_;
  bool relaxes_;
  std::map<int, Class> classes_;
  double letters_ = 0;
};

}  // namespace

std::unique_ptr<LeadSource> score_leads(const Demands& demands, std::span<const Family> families, bool shared) {
  return std::make_unique<ScoreLeads>(demands, families, shared);
}

double score_cost(const Demands& demands, const Family& family) {
  return demands.patterns().length(family[0]) / cost::rates(demands.scoring().scheme).rectangle;
}

}  // namespace pairwave
