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

constexpr int kProbeTileLength = 1536;
/// A probe also stands for those that differ from it in so many letters, and is allowed as many more edits.
constexpr int kSharedDifferences = 1;

struct ProbeChoice {
  int length = 0;
  int edits = 0;
  double cost = INFINITY;
};

ProbeChoice choose_probes(const Demands& demands, const Family& family) {
  const int m = demands.patterns().length(family[0]);
  const double letters = demands.scoring().alphabet.kind() == AlphabetKind::dna ? 4 : 14;
  const double rate = cost::rates({.mode = Mode::edit}).search;
  ProbeChoice best;
  // These fill the strips of both devices well.
  for (const int k : {12, 18, 24, 30, 42, 60, 96}) {
    const int edits = demands.edits_in_best_piece(m, k);
    // The words within so many edits, as a share of all.
    double chance = std::pow(letters, -k);
    for (int edit = 0; edit < edits; ++edit) chance *= 1.5 * letters * (k - edit) / (edit + 1);
    const double per_probe = k / rate + cost::kSkew * chance * lead_cost(demands, family);
    const double total = std::floor(m / static_cast<double>(k)) * per_probe;
    if (3 * edits < 2 * k && total < best.cost) best = {k, edits, total};
  }
  return best;
}

class ProbeLeads final : public LeadSource {
 public:
  ProbeLeads(const Demands& demands, std::span<const Family> families)
      : demands_(demands), scheme_(with_unit_costs(demands.scoring().scheme, Mode::edit, false, true)) {
    for (const Family& family : families) add(family, choose_probes(demands, family));
    probes_.hold();
  }

  [[nodiscard]] const Scheme* scheme() const override { return &scheme_; }
  [[nodiscard]] double cells_per_letter() const override { return static_cast<double>(probes_.bytes().size()); }

  void find(const Batch& batch, std::vector<Lead>& leads) const override {
    Tiles::cover(batch.texts, kProbeTileLength, longest_match_, [&](const Tiles& tiles) {
      for (const auto& [edits, probes] : by_edits_) {
        for (const Hit& hit : tiles.hits(batch.on_device, scheme_, probes_, probes, -edits)) {
          const auto [text, tile] = tiles.origin(hit.target);
          const auto& [offset, patterns] = owners_[hit.query];
          const int m = demands_.patterns().length(patterns[0]);
          const Span gapless = {tile.first - offset, tile.last + (m - offset - probes_.length(hit.query))};
          const Span window = batch.texts[text].around(gapless, demands_.most_edits(m));
          for (const uint32_t pattern : patterns) leads.push_back({.query = pattern, .target = text, .window = window});
        }
      }
    });
  }

 private:
  struct Owners {
    int offset;
    std::vector<uint32_t> patterns;
  };

  void add(const Family& family, const ProbeChoice& choice) {
    const SequenceSet& patterns = demands_.patterns().sequences;
    // In a short probe, one more edit would let too much through.
    const int shared = choice.length - 2 * choice.edits >= 20 ? kSharedDifferences : 0;
    for (int offset = 0; offset + choice.length <= patterns.length(family[0]); offset += choice.length) {
      const uint32_t first = probes_.size();
      std::vector<int> extra;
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
          owners_.push_back({offset});
          extra.push_back(differences = 0);
        }
        owners_[probe].patterns.push_back(pattern);
        extra[probe - first] = std::max(extra[probe - first], differences);
      }
      for (uint32_t k = 0; k < extra.size(); ++k) by_edits_[choice.edits + extra[k]].push_back(first + k);
    }
    longest_match_ = std::max(longest_match_, choice.length + choice.edits + shared);
  }

  const Demands& demands_;
  Scheme scheme_;
  SequenceSet probes_;
  std::vector<Owners> owners_;
  std::map<int, std::vector<uint32_t>> by_edits_;
  int longest_match_ = 0;
};

}  // namespace

std::unique_ptr<LeadSource> probe_leads(const Demands& demands, std::span<const Family> families) {
  return std::make_unique<ProbeLeads>(demands, families);
}

double probe_cost(const Demands& demands, const Family& family) { return choose_probes(demands, family).cost; }

}  // namespace pairwave
