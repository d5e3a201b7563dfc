#include "core/compare/circles.hpp"

#include <map>

#include "core/compare/anchored.hpp"
#include "core/engine/reduction.hpp"
#include "core/engine/scorer.hpp"
#include "core/engine/segments.hpp"
#include "core/filters/diagonals.hpp"

namespace pairwave {
namespace {

constexpr int kGainOfCircle = 30;

/// What is known of one pair.
struct Contender {
  ScoredPair* pair;
  std::vector<Diagonals> strands;  ///< Empty if there are no filters.
  ScoredPair linear;
  ScoredPair circular;
  int window_of_best = 0;  ///< Its first letter.

  [[nodiscard]] ScoredPair& best(bool on_circle) { return on_circle ? circular : linear; }
  [[nodiscard]] const Diagonals& likeliest() const {
    return *std::ranges::max_element(strands, {}, &Diagonals::likely_floor);
  }
};
using Contenders = std::vector<Contender*>;

class Circles {
 public:
  Circles(Results& results, Backend& backend)
      : results_(results), backend_(backend), scorer_(results, any_, backend, Detail::cigar) {}

  /// Finds each one's best linear or circular view, if that reaches its floor. It first tries a score that the pieces
  /// suggest, and lowers that until an alignment reaches it, which proves that no other scores higher.
  template <class FloorOf>
  void find_best(Contenders open, bool on_circle, FloorOf floor_of) {
    for (int64_t growth = 1; !open.empty(); growth *= 4) {
      std::vector<Lead> leads;
      Contenders owners;
      std::vector<bool> is_final;
      for (Contender* one : open) {
        const int floor = std::max(floor_of(*one), guess(*one, growth));
        is_final.push_back(floor == floor_of(*one));
        add_leads(*one, on_circle, floor, leads);
        owners.resize(leads.size(), one);
      }
      std::vector<ScoredPair> scored(leads.size());
      // Long linear pairs are nearly always traced, and some can be while they are scored.
      scorer_.score(leads, scored, !on_circle);
      for (size_t k = 0; k < leads.size(); ++k) offer(scored[k], leads[k], *owners[k]);
      size_t next = 0;
      std::erase_if(open, [&](Contender* one) { return is_final[next++] || one->best(on_circle).score != kRejected; });
    }
  }

  void trace(const Contenders& some, bool on_circle) {
    std::vector<ScoredPair> pairs;
    for (Contender* one : some) pairs.push_back(one->best(on_circle));
    scorer_.trace(pairs);
    for (size_t k = 0; k < some.size(); ++k) some[k]->best(on_circle) = pairs[k];
  }

  /// The cheaper of the two alignments comes first, and often shows that the other is not needed.
  void choose_topology(const Contenders& all) {
    const auto any_score = [](const Contender& /*one*/) { return kRejected; };
    const Contenders turned = those(all, [](const Contender& one) {
      constexpr int kLongOverhang = 500;
      return !one.strands.empty() && one.likeliest().letters_across_origin() > kLongOverhang;
    });
    find_best(turned, true, any_score);
    trace(turned, true);

    const Contenders unsettled = those(all, [&](const Contender& one) { return !is_surely_circular(one); });
    find_best(unsettled, false, any_score);
    trace(unsettled, false);
    const Contenders hopeful = those(unsettled, [&](const Contender& one) {
      const Result linear(results_, one.linear);
      return one.circular.score == kRejected &&
             count_bases(linear).compared + kGainOfCircle <=
                 count_plain_bases({linear.query_symbols(), static_cast<size_t>(linear.rows())});
    });
    find_best(hopeful, true, [](const Contender& one) { return one.linear.score + 1; });
    trace(hopeful, true);
    for (Contender* one : all) {
      const bool circular =
          one->circular.score != kRejected &&
          (one->linear.score == kRejected || prefers_circle({results_, one->circular}, {results_, one->linear}));
      *one->pair = one->best(circular);
    }
  }

 private:
  template <class Holds>
  static Contenders those(Contenders all, Holds holds) {
    std::erase_if(all, [&](const Contender* one) { return !holds(*one); });
    return all;
  }

  /// kRejected once a guess would save nothing.
  [[nodiscard]] int guess(const Contender& one, int64_t growth) const {
    if (one.strands.empty()) return kRejected;
    const int64_t perfect = int64_t{results_.queries->length(one.pair->query)} * scoring_.scheme.best_score;
    const int64_t spare = growth * (perfect - one.likeliest().likely_floor());
    return 3 * spare < 2 * perfect ? static_cast<int>(perfect - spare) : kRejected;
  }

  /// Among equals, the earlier view wins, and then the earlier window.
  void offer(const ScoredPair& found, const Lead& lead, Contender& one) const {
    ScoredPair& best = one.best(scoring_.views[lead.view].is_circular());
    const bool ties = found.score == best.score && found.view == best.view;
    if (found.score == kRejected || !(ties ? lead.window.first < one.window_of_best : is_better_view(found, best)))
      return;
    best = found;
    one.window_of_best = lead.window.first;
  }

  /// A window with anchors is aligned at once.
  void add_leads(Contender& one, bool on_circle, int floor, std::vector<Lead>& leads) {
    for (size_t number = 0; number < scoring_.views.size(); ++number) {
      const View& view = scoring_.views[number];
      if (view.is_circular() != on_circle) continue;
      const TargetWindow whole = {{0, view.target.copies * results_.targets->length(one.pair->target)}};
      for (const TargetWindow& window :
           one.strands.empty() || floor == kRejected
               ? std::vector{whole}
               : one.strands[view.query.reverse ? 1 : 0].windows(floor, view.target.copies)) {
        const Lead lead = {one.pair->query,
                           one.pair->target,
                           kUnknown,
                           kRejected,
                           static_cast<uint8_t>(number),
                           false,
                           floor,
                           window.letters == whole.letters ? Span() : window.letters};
        if (!window.anchors.empty() && suits_anchors(scoring_.scheme, results_.queries->length(lead.query))) {
          offer(align_between_anchors(results_, lead, window, backend_), lead, one);
        } else {
          leads.push_back(lead);
        }
      }
    }
  }

  /// Cut at the origin, the circular alignment gives two linear ones, and one of them has half of its score. The best
  /// linear one has no less. If all that pair nearly as many letters do, it is none of them, and so loses on both
  /// counts.
  [[nodiscard]] bool is_surely_circular(const Contender& one) const {
    if (one.circular.score <= 0) return false;
    const int letters = std::min(count_bases({results_, one.circular}).compared - kGainOfCircle + 1,
                                 one.circular.score / scoring_.scheme.best_score);
    return std::ranges::all_of(one.strands, [&](const Diagonals& strand) {
      return strand.ceiling_when_pairing(letters) < one.circular.score / 2;
    });
  }

  Results& results_;
  Backend& backend_;
  const Scoring& scoring_ = *results_.scoring;
  Selection any_{scoring_.scheme, {}};
  Scorer scorer_;
};

}  // namespace

bool seeks_rotations(const Compared& compared) {
  constexpr double kLongSequence = 2000;
  const Scoring& scoring = compared.scoring;
  return scoring.topology() == Topology::either ||
         (scoring.topology() == Topology::circular && scoring.alphabet.kind() == AlphabetKind::dna &&
          compared.queries.mean_length() > kLongSequence);
}

bool prefers_circle(const Result& circular, const Result& linear) {
  return linear.score() < circular.score() &&
         count_bases(circular).compared >= count_bases(linear).compared + kGainOfCircle;
}

void score_on_circles(Results& results, std::span<const Lead> leads, const Selector& selector, Backend& backend,
                      const ForEach& for_each, bool filters) {
  constexpr int kShortestLocated = 200;
  const Scoring& scoring = *results.scoring;
  std::map<uint32_t, std::vector<Contender>> by_target;
  for (size_t k = 0; k < leads.size(); ++k) {
    ScoredPair& pair = results.pairs[k] = {leads[k].query, leads[k].target, kRejected};
    if (!filters || could_be_comparable(scoring, symbols_of(results.queries->sequences, pair.query),
                                        symbols_of(results.targets->sequences, pair.target))) {
      by_target[pair.target].push_back({.pair = &pair, .linear = pair, .circular = pair});
    } else {
      // Any alignment stands for the best one, since none compares enough.
      pair.score = 0;
      results.add_alignment(pair, {}, {});
    }
  }

  std::vector<std::pair<uint32_t, std::span<Contender>>> groups;
  groups.reserve(by_target.size());
  for (auto& [target, own] : by_target) groups.emplace_back(target, std::span(own));
  for_each(filters ? groups.size() : 0, [&](size_t k) {
    const auto [target, own] = groups[k];
    if (results.targets->length(target) < kShortestLocated) return;
    const TargetWords words(scoring.scheme, symbols_of(results.targets->sequences, target));
    for (Contender& one : own) {
      for (int strand = 0; strand < (scoring.both_strands() ? 2 : 1); ++strand)
        one.strands.emplace_back(words, symbols_of(results.queries->read_as({strand == 1}), one.pair->query));
    }
  });

  Contenders all;
  for (const auto& [target, own] : groups) {
    for (Contender& one : own) all.push_back(&one);
  }
  std::ranges::sort(all, {}, &Contender::pair);
  Circles circles(results, backend);
  const Selection& selection = selector.selection();
  if (scoring.topology() == Topology::either) {
    circles.choose_topology(all);
  } else {
    circles.find_best(all, true, [&](const Contender& one) {
      return selection.score_floor(results.queries->length(one.pair->query),
                                   scoring.copies_of_circle * results.targets->length(one.pair->target));
    });
    for (const Contender* one : all) *one->pair = one->circular;
  }
  for (ScoredPair& pair : results.pairs) {
    const Result result(results, pair);
    if (!selection.keeps_score(result.rows(), result.columns(), pair.score)) pair.score = kRejected;
  }
}

}  // namespace pairwave
