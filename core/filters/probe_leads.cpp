// Where a hit may have too many edits for exact pieces, it still holds a longer piece with few (demands.cpp). Each such
// piece is a probe, whose edit distance to a tile of the texts a device finds bit-parallel.
#include <cmath>
#include <map>
#include <numeric>

#include "core/filters/bound.hpp"
#include "core/filters/costs.hpp"
#include "core/filters/tiles.hpp"

namespace pairwave {
namespace {

constexpr int kProbeTileLength = 3072;
/// A tile with a match is looked at again in steps of so many letters, to narrow the window.
constexpr int kProbeStep = 128;
/// Fewer would leave a CPU's lanes empty.
constexpr size_t kFewestProbesAtOnce = 2048;
/// A probe also stands for those that differ from it in so many letters, and is allowed as many more edits.
constexpr int kSharedDifferences = 1;

struct ProbeChoice {
  int length = 0;
  int count = 0;
  int edits = 0;
  double cost = INFINITY;
};

ProbeChoice choose_probes(const Demands& demands, const Family& family) {
  const int m = demands.patterns().length(family[0]);
  const double letters = cost::effective_letters(demands.scoring().alphabet.kind());
  const double rate = cost::rates({.mode = Mode::edit}).search;
  ProbeChoice best;
  // These fill the strips of both devices well.
  for (const int k : {12, 18, 24, 30, 42, 60, 96}) {
    // Without the outermost probes, the others may have more edits.
    for (int count = m / k; count > 0 && 3 * count >= 2 * (m / k); count -= 1 + count / 16) {
      const int edits = demands.edits_in_best_piece(m, k, count);
      // The words within so many edits, as a share of all.
      double chance = std::pow(letters, -k);
      for (int edit = 0; edit < edits; ++edit) chance *= 1.5 * letters * (k - edit) / (edit + 1);
      const double total = count * (k / rate + chance * lead_cost(demands, family));
      if (3 * edits < 2 * k && total < best.cost) best = {k, count, edits, total};
    }
  }
  return best;
}

class ProbeLeads final : public LeadSource {
 public:
  ProbeLeads(const Demands& demands, std::span<const Family> families)
      : demands_(demands), scheme_(with_unit_costs(demands.scoring().scheme, Mode::edit, false, true)) {
    for (const Family& family : families) add(family, choose_probes(demands, family));
    probes_.hold();
    // A few probes join those of their length that allow more edits.
    for (auto group = groups_.begin(); group != groups_.end();) {
      const auto next = std::next(group);
      const bool joins = group->second.size() < kFewestProbesAtOnce && next != groups_.end() &&
                         next->first.first == group->first.first;
      if (joins) next->second.insert(next->second.end(), group->second.begin(), group->second.end());
      group = joins ? groups_.erase(group) : next;
    }
  }

  [[nodiscard]] const Scheme* scheme() const override { return &scheme_; }
  [[nodiscard]] double cells_per_letter() const override { return static_cast<double>(probes_.bytes().size()); }

  void find(const Batch& batch, std::vector<Lead>& leads) const override {
    Tiles::cover(batch.texts, kProbeTileLength, longest_match_, [&](const Tiles& tiles) {
      for (const auto& [kind, probes] : groups_) {
        Hits hits = tiles.hits(batch.on_device, scheme_, probes_, probes, -kind.second);
        std::erase_if(hits, [&](const Hit& hit) { return -hit.score > owners_[hit.query].edits; });
        constexpr size_t kHitsAtOnce = 4096;
        for (size_t first = 0; first < hits.size(); first += kHitsAtOnce)
          narrow(std::span(hits).subspan(first, std::min(kHitsAtOnce, hits.size() - first)), tiles, batch, leads);
      }
    });
  }

 private:
  struct Owners {
    int offset;
    int edits;
    std::vector<uint32_t> patterns;
  };

  void narrow(std::span<const Hit> in_tiles, const Tiles& tiles, const Batch& batch, std::vector<Lead>& leads) const {
    std::vector<Hit> hits;
    std::vector<Span> steps;
    for (const Hit& hit : in_tiles) {
      const int length = tiles.origin(hit.target).span.size();
      const int edits = owners_[hit.query].edits;
      for (int first = 0; first < length; first += kProbeStep) {
        hits.push_back({hit.query, hit.target, -edits});
        steps.push_back({first, std::min(length, first + kProbeStep + probes_.length(hit.query) + edits)});
      }
    }
    batch.on_device([&](Backend& backend) { backend.score({{&probes_, &tiles.set()}, hits, steps}, {}); });
    for (size_t k = 0; k < hits.size(); ++k) {
      if (hits[k].score == kRejected) continue;
      const auto [text, tile] = tiles.origin(hits[k].target);
      const Owners& owners = owners_[hits[k].query];
      const int m = demands_.patterns().length(owners.patterns[0]);
      const int after = m - owners.offset - probes_.length(hits[k].query);
      const Span gapless = {tile.first + steps[k].first - owners.offset, tile.first + steps[k].last + after};
      const Span window = batch.texts[text].around(gapless, demands_.most_edits(m));
      for (const uint32_t pattern : owners.patterns)
        leads.push_back({.query = pattern, .target = text, .window = window});
    }
  }

  void add(const Family& family, const ProbeChoice& choice) {
    const SequenceSet& patterns = demands_.patterns().sequences;
    // In a short probe, one more edit would let too much through.
    const int shared = choice.length >= 60 ? kSharedDifferences : 0;
    for (int number = 0; number < choice.count; ++number) {
      const int offset = (patterns.length(family[0]) - choice.count * choice.length) / 2 + number * choice.length;
      const uint32_t first = probes_.size();
      for (const uint32_t pattern : family) {
        const std::span<const uint8_t> own = symbols_of(patterns, pattern).subspan(offset, choice.length);
        uint32_t probe = first;
        int differences = 0;
        for (; probe < probes_.size(); ++probe) {
          differences = std::transform_reduce(own.begin(), own.end(), probes_.symbols(probe), 0, std::plus(),
                                              std::not_equal_to());
          if (differences <= shared) break;
        }
        if (probe == probes_.size()) {
          probes_.add(own, choice.length);
          owners_.push_back({offset, differences = 0});
        }
        owners_[probe].patterns.push_back(pattern);
        owners_[probe].edits = std::max(owners_[probe].edits, choice.edits + differences);
      }
      for (uint32_t probe = first; probe < probes_.size(); ++probe)
        groups_[{choice.length, owners_[probe].edits}].push_back(probe);
    }
    longest_match_ = std::max(longest_match_, choice.length + choice.edits + shared);
  }

  const Demands& demands_;
  Scheme scheme_;
  SequenceSet probes_;
  std::vector<Owners> owners_;
  std::map<std::pair<int, int>, std::vector<uint32_t>> groups_;  ///< By length and edits.
  int longest_match_ = 0;
};

}  // namespace

std::unique_ptr<LeadSource> probe_leads(const Demands& demands, std::span<const Family> families) {
  return std::make_unique<ProbeLeads>(demands, families);
}

double probe_cost(const Demands& demands, const Family& family) { return choose_probes(demands, family).cost; }

}  // namespace pairwave
