#include "core/search/local/resolver.hpp"

#include "core/engine/scorer.hpp"

namespace pairwave::search {
namespace {

/// The stretch that holds the whole window, if one does.
std::optional<Span> stretch_around(const std::map<int, int>& left, Span window) {
  const auto after = left.upper_bound(window.first);
  if (after == left.begin() || std::prev(after)->second < window.last) return std::nullopt;
  return Span{std::prev(after)->first, std::prev(after)->second};
}

Span common_part(Span a, Span b) { return {std::max(a.first, b.first), std::min(a.last, b.last)}; }

}  // namespace

uint64_t Resolver::resolve(std::vector<Lead> leads, const OnPart& on_part) {
  constexpr int64_t kLettersAtOnce = int64_t{1} << 24;
  const auto pair_of = [](const Lead& lead) { return std::pair(lead.query, lead.target); };
  std::ranges::sort(leads, {}, [&](const Lead& lead) { return std::pair(pair_of(lead), lead.window.first); });
  for (auto first = leads.begin(), last = first; first != leads.end(); first = last) {
    last = std::ranges::upper_bound(first, leads.end(), pair_of(*first), {}, pair_of);
    add_chains({first, last});
  }

  uint64_t windows = 0;
  std::vector<Chain*> open;
  for (auto next = chains_.begin();;) {
    std::erase_if(open, [&](Chain* chain) { return !prepare(*chain); });
    int64_t letters = 0;
    for (const Chain* chain : open) letters += chain->looks.back().window.size();
    for (; next != chains_.end() && letters < kLettersAtOnce; ++next) {
      if (prepare(*next)) letters += open.emplace_back(&*next)->looks.back().window.size();
    }
    if (open.empty()) return windows;
    windows += open.size();
    take_turns(open, on_part);
  }
}

void Resolver::add_chains(std::span<const Lead> leads) {
  constexpr int64_t kSpansPerLook = 4;
  const uint32_t pattern = leads[0].query;
  const uint32_t text = leads[0].target;
  const int floor = means_.floors.in(texts_[text], pattern);
  const int64_t span = means_.demands.longest_span(pattern, floor);
  Left& left = lefts_.emplace_back(Left{{0, texts_[text].size()}});
  const size_t first_chain = chains_.size();
  for (auto lead = leads.begin(); lead != leads.end();) {
    Span joined = lead->window;
    for (; lead != leads.end() && lead->window.first <= joined.last; ++lead)
      joined.last = std::max(joined.last, lead->window.last);
    if (chains_.size() == first_chain || chains_.back().looks.back().window.last + 2 * span < joined.first)
      chains_.push_back({pattern, text, &left});
    // After each cut, the rest of a look is aligned again. So it must be short, or a tandem array would take quadratic
    // time.
    for (int64_t first = joined.first;; first += (kSpansPerLook - 1) * span) {
      const auto last = static_cast<int>(std::min<int64_t>(joined.last, first + kSpansPerLook * span));
      chains_.back().looks.push_back({{static_cast<int>(first), last}, floor, false});
      if (last == joined.last) break;
    }
  }
  // Among equals the leftmost alignment is the best, so a chain starts on the left.
  for (Chain& chain : std::span(chains_).subspan(first_chain)) std::ranges::reverse(chain.looks);
}

bool Resolver::prepare(Chain& chain) const {
  while (!chain.looks.empty()) {
    const Look look = chain.looks.back();
    const bool can_reach = int64_t{look.window.size()} * means_.scoring.scheme.best_score >= look.floor;
    if (can_reach && stretch_around(*chain.left, look.window)) return true;
    chain.looks.pop_back();
    for (auto stretch = std::reverse_iterator(chain.left->lower_bound(look.window.last));
         can_reach && stretch != chain.left->rend() && stretch->second > look.window.first; ++stretch) {
      chain.looks.push_back({common_part(look.window, {stretch->first, stretch->second}), look.floor, look.proves});
    }
  }
  return false;
}

void Resolver::take_turns(std::span<Chain* const> chains, const OnPart& on_part) const {
  const Records& patterns = means_.demands.patterns();
  Records windows;
  std::vector<Lead> leads;
  double cells = 0;
  for (const Chain* chain : chains) {
    const Look& look = chain->looks.back();
    leads.push_back({.query = chain->pattern, .target = windows.size(), .floor = look.floor});
    windows.sequences.add(texts_[chain->text].letters.subspan(look.window.first, look.window.size()),
                          look.window.size());
    cells += 1.0 * patterns.length(chain->pattern) * look.window.size();
  }

  Results results = {.scoring = &means_.scoring, .queries = &patterns, .targets = &windows};
  std::vector<ScoredPair> bests(chains.size());
  std::vector<ScoredPair> proofs;
  means_.on_backend(cells, [&](Backend& backend) {
    const Selection any(means_.scoring.scheme, {});
    const Scorer scorer(results, any, backend, Detail::cigar);
    means_.locates ? scorer.score_in_windows(leads, bests, means_.for_each) : scorer.score(leads, bests);
    std::ranges::copy_if(bests, std::back_inserter(proofs),
                         [&](const ScoredPair& best) { return chains[best.target]->looks.back().proves; });
    scorer.trace(proofs);
  });
  for (const ScoredPair& proof : proofs) bests[proof.target] = proof;
  for (const ScoredPair& best : bests) go_on(*chains[best.target], {results, best}, on_part);
}

void Resolver::go_on(Chain& chain, const Result& best, const OnPart& on_part) const {
  const Look look = chain.looks.back();
  if (!best.comparable()) return chain.looks.pop_back();
  const std::optional<Span> stretch = stretch_around(*chain.left, look.window);
  // Another chain has just cut into the window.
  if (!stretch) return;

  const auto score = static_cast<int>(best.score().top);
  const int start = look.window.first;
  const Span found =
      look.proves ? Span{start + best.alignment().target_start, start + best.alignment().target_end} : look.window;
  const Span rivals =
      common_part(*stretch, texts_[chain.text].around(found, means_.demands.longest_span(chain.pattern, score)));
  if (!look.proves || common_part(rivals, look.window) != rivals) return chain.looks.push_back({rivals, score, true});

  chain.looks.pop_back();
  chain.left->erase(stretch->first);
  int first = stretch->first;
  for (Part& part :
       parts_of(means_.scoring.scheme, best.alignment(), best.cigar(), best.query_symbols(), best.target_symbols())) {
    part.alignment.target_start += start;
    part.alignment.target_end += start;
    on_part(chain.pattern, chain.text, part);
    if (first < part.alignment.target_start) chain.left->emplace(first, part.alignment.target_start);
    first = part.alignment.target_end;
  }
  if (first < stretch->last) chain.left->emplace(first, stretch->last);
}

}  // namespace pairwave::search
