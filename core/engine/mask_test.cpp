#include "core/engine/mask_test.hpp"

#include <map>

#include "core/engine/scorer.hpp"
#include "core/scoring/low_complexity.hpp"

namespace pairwave {
namespace {

Criteria criteria_of_mask(const Criteria& all) {
  return {{.min_score = all.options.min_score, .max_evalue = all.options.max_evalue}, all.floor};
}

int64_t letters_within(std::span<const Span> spans, Span part) {
  int64_t letters = 0;
  for (auto span = std::ranges::upper_bound(spans, part.first, {}, &Span::last);
       span != spans.end() && span->first < part.last; ++span) {
    letters += std::min(part.last, span->last) - std::max(part.first, span->first);
  }
  return letters;
}

/// The part may go on past the end of a record of this length.
int64_t letters_on_circle(std::span<const Span> spans, Span part, int length) {
  return letters_within(spans, part) + (part.last > length ? letters_within(spans, {0, part.last - length}) : 0);
}

/// Some pairs as a batch of their own, with changed copies of their sequences.
class Trial {
 public:
  /// Changes the copy of the record with this index.
  using Change = std::function<void(const Records&, uint32_t, std::span<uint8_t>)>;

  Trial(const Scoring& scoring, const Results& original, std::span<ScoredPair* const> listed,
        const Change& change_query, const Change& change_target)
      : results{.scoring = &scoring, .queries = &queries_, .targets = &targets_, .database = original.database},
        pairs(listed.size()) {
    std::map<uint32_t, uint32_t> query_places;
    std::map<uint32_t, uint32_t> target_places;
    for (const ScoredPair* pair : listed) {
      leads.push_back({.query = copy(*original.queries, pair->query, change_query, query_places, queries_),
                       .target = copy(*original.targets, pair->target, change_target, target_places, targets_),
                       .view = static_cast<uint8_t>(pair->view)});
    }
    queries_.add_readings(scoring, Side::query);
    targets_.add_readings(scoring, Side::target);
  }

 private:
  static uint32_t copy(const Records& from, uint32_t index, const Change& change, std::map<uint32_t, uint32_t>& places,
                       Records& to) {
    const auto [place, is_new] = places.try_emplace(index, to.size());
    if (is_new) {
      const std::span symbols(to.sequences.open(from.length(index)), from.length(index));
      std::ranges::copy(symbols_of(from.sequences, index), symbols.begin());
      if (change) change(from, index, symbols);
      to.sequences.close(from.length(index), symbols.size());
    }
    return place->second;
  }

  Records queries_;
  Records targets_;

 public:
  Results results;
  std::vector<Lead> leads;
  std::vector<ScoredPair> pairs;
};

}  // namespace

/// The masked spans of the records of some pairs. Those of held records are found once for the whole comparison.
class MaskTest::Masks {
 public:
  Masks(const MaskTest& test, const Results& results, std::span<ScoredPair* const> pairs) : held_(test.held_spans_) {
    std::vector<SpansByRecord::key_type> missing;
    for (const ScoredPair* pair : pairs) {
      missing.emplace_back(results.queries, pair->query);
      missing.emplace_back(results.targets, pair->target);
    }
    std::ranges::sort(missing);
    missing.erase(std::ranges::unique(missing).begin(), missing.end());
    std::erase_if(missing, [&](const auto& key) { return held_.contains(key); });
    test.for_each_(missing.size(), [&](size_t k) {
      const auto [records, index] = missing[k];
      (records->sequences.held() ? held_ : streamed_).emplace(missing[k], test.spans_of(*records, index));
    });
  }

  [[nodiscard]] const Spans& of(const Records& records, uint32_t index) const {
    return (records.sequences.held() ? held_ : streamed_).at({&records, index});
  }

 private:
  SpansByRecord& held_;
  SpansByRecord streamed_;
};

MaskTest::MaskTest(const Scoring& scoring, const Selector& selector, ForEach for_each, const OpenDevices& open)
    : scoring_(scoring.translated ? scoring.for_readings() : scoring),
      masked_(scoring_.for_masked_letters()),
      selector_(criteria_of_mask(selector.criteria()), masked_, Detail::score),
      for_each_(std::move(for_each)) {
  if (!std::ranges::equal(masked_.scheme.equal, scoring.scheme.equal)) devices_ = open(masked_.scheme);
}

MaskTest::Spans MaskTest::spans_of(const Records& records, uint32_t index) const {
  const std::span<const uint8_t> original = symbols_of(records.sequences, index);
  const uint8_t unknown = scoring_.alphabet.unknown();
  std::vector<uint8_t> symbols(original.begin(), original.end());
  if (scoring_.options.mask == Mask::low_complexity) {
    mask_low_complexity(symbols, scoring_.alphabet.kind());
  } else {
    for (const Span span : records.lowercase_of(index)) std::fill_n(&symbols[span.first], span.size(), unknown);
  }
  Spans spans;
  for (int k = 0; k < std::ssize(symbols); ++k) {
    // Under a scheme of its own, a letter that was unknown all along scores differently too.
    if (symbols[k] != unknown || (original[k] == unknown && !devices_)) continue;
    if (spans.empty() || spans.back().last < k) spans.push_back({k, k});
    ++spans.back().last;
  }
  return spans;
}

/// The pair's own alignment loses at most the difference between the best and the worst score for each masked letter.
bool MaskTest::surely_passes(const Results& results, ScoredPair pair, int64_t masked_letters, int floor) const {
  const Result result(results, pair);
  if (masked_letters == 0 || (scoring_.options.mask == Mask::low_complexity && selector_.is_short_hit(result)))
    return true;
  const int64_t score = pair.score - masked_letters * (scoring_.scheme.best_score - masked_.scheme.worst_score);
  if (score < floor || selector_.reads_alignments()) return false;
  pair.score = static_cast<int>(score);
  return selector_.selection().keeps_score(result.query_length(), result.target_length(), pair.score) &&
         selector_.is_significant(result);
}

void MaskTest::apply(const Results& results, std::span<ScoredPair> pairs, Backend& backend,
                     std::span<const int> floors) const {
  if (results.scoring->translated) return apply_to_frames(results, pairs, backend);
  const FloorOf floor_of = [&](const ScoredPair* pair) { return floors.empty() ? 0 : floors[pair - pairs.data()]; };
  std::vector<ScoredPair*> doubtful;
  for (ScoredPair& pair : pairs) {
    if (pair.proven == 0 && pair.score != kRejected) doubtful.push_back(&pair);
  }
  const Masks masks(*this, results, doubtful);
  std::erase_if(doubtful, [&](const ScoredPair* pair) {
    const Result result(results, *pair);
    return surely_passes(
        results, *pair,
        letters_within(masks.of(*results.queries, pair->query), result.query_span()) +
            letters_on_circle(masks.of(*results.targets, pair->target), result.target_span(), result.target_length()),
        std::max(1, floor_of(pair)));
  });
  if (!doubtful.empty()) doubtful = test_masked(results, doubtful, masks, floor_of, backend);
  // In DNA, a repeat such as CAG does not match itself backwards.
  if (!doubtful.empty() && scoring_.options.mask == Mask::low_complexity &&
      scoring_.alphabet.kind() == AlphabetKind::protein) {
    doubtful = test_backwards(results, doubtful, backend);
  }
  for (ScoredPair* pair : doubtful) pair->score = kRejected;
}

/// It is the protein that is masked, so each frame that has a pair becomes a record.
void MaskTest::apply_to_frames(const Results& results, std::span<ScoredPair> pairs, Backend& backend) const {
  const Side side = results.scoring->translated.value();
  const Records& dna = side == Side::query ? *results.queries : *results.targets;
  Records frames;
  Results read = {.scoring = &scoring_, .queries = results.queries, .targets = results.targets};
  (side == Side::query ? read.queries : read.targets) = &frames;
  if (results.database) read.database = results.scoring->counted(Side::target, *results.database);
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> places;
  for (const ScoredPair& pair : pairs) {
    ScoredPair& copy = read.pairs.emplace_back(pair);
    uint32_t& index = side == Side::query ? copy.query : copy.target;
    const Reading reading = results.scoring->views[pair.view].of(side);
    const auto [place, is_new] = places.try_emplace({index, uint32_t{pair.view}}, frames.size());
    if (is_new) frames.append_part(dna, index, reading, {0, dna.read_as(reading).length(index)});
    index = place->second;
    copy.view = copy.place = 0;
    if (pair.traced != 0) read.add_alignment(copy, Result(results, pair).alignment(), {});
  }
  apply(read, read.pairs, backend);
  for (size_t k = 0; k < pairs.size(); ++k) pairs[k].score = read.pairs[k].score;
}

std::vector<ScoredPair*> MaskTest::test_masked(const Results& results, std::span<ScoredPair* const> pairs,
                                               const Masks& masks, const FloorOf& floor_of, Backend& backend) const {
  const auto mask = [&](const Records& records, uint32_t index, std::span<uint8_t> symbols) {
    for (const Span span : masks.of(records, index))
      std::fill_n(&symbols[span.first], span.size(), masked_.alphabet.unknown());
  };
  Trial trial(masked_, results, pairs, mask, mask);
  const auto compare = [&](Backend& device) {
    const Scorer scorer(trial.results, selector_.selection(), device);
    scorer.score(trial.leads, trial.pairs);
    if (selector_.reads_alignments()) scorer.trace(trial.pairs);
  };
  devices_ ? devices_->call(compare) : compare(backend);

  std::vector<ScoredPair*> failed;
  for (size_t k = 0; k < pairs.size(); ++k) {
    const Result result(trial.results, trial.pairs[k]);
    if (trial.pairs[k].score < floor_of(pairs[k]) || !selector_.is_significant(result) ||
        !selector_.keeps_alignment(result))
      failed.push_back(pairs[k]);
  }
  return failed;
}

/// Repeats and a biased composition match a target that is read backwards just as well, and homologues do not.
std::vector<ScoredPair*> MaskTest::test_backwards(const Results& results, std::span<ScoredPair* const> pairs,
                                                  Backend& backend) const {
  Trial trial(scoring_, results, pairs, nullptr,
              [](const Records& /*records*/, uint32_t /*index*/, std::span<uint8_t> symbols) {
                std::ranges::reverse(symbols);
              });
  Scorer(trial.results, Selection(scoring_.scheme, {}), backend).score(trial.leads, trial.pairs);
  std::vector<ScoredPair*> failed;
  for (size_t k = 0; k < pairs.size(); ++k) {
    if (pairs[k]->score < 2 * int64_t{trial.pairs[k].score}) failed.push_back(pairs[k]);
  }
  return failed;
}

}  // namespace pairwave
