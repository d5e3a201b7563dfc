#include "core/search/sites/spot_check.hpp"

#include "core/system/messages.hpp"
#include "kernels/scalar/scalar.hpp"

namespace pairwave::search {
namespace {

constexpr int kSampleLetters = 256;

using Site = std::tuple<int, int, int64_t>;

Site site_of(const Result& result) {
  return {result.alignment().target_start, result.alignment().target_end, result.distance()};
}

/// Whether the pattern has the site's distance to just the letters that the site covers.
bool has_its_distance(const Result& site, const std::stop_token& stop) {
  Scheme end_to_end = site.scoring().scheme;
  end_to_end.free_target = {};
  const Alignment a = site.alignment();
  const Pair pair = {site.query_symbols(), site.target_symbols() + a.target_start, site.query_length(),
                     a.target_end - a.target_start, kRejected};
  return -scalar::compare(end_to_end, pair, Selection(), false, stop).score == site.distance();
}

}  // namespace

void SpotCheck::check(const Stretches& batch, const Results& results) {
  if (samples_ == 0 || patterns_.needles() == 0) return;
  // Without a known end, each batch takes half of the samples that are left.
  const double share = batch.progress.value_or((1 + static_cast<double>(checked_) / static_cast<double>(samples_)) / 2);
  const double due = std::min(std::ceil(share * static_cast<double>(samples_)), static_cast<double>(samples_));
  // More samples than a batch has needles and places would only repeat each other.
  size_t most = patterns_.needles() * divide_up<size_t>(batch.letters(), kSampleLetters) + results.pairs.size();
  for (; static_cast<double>(checked_) < due && most > 0; ++checked_, --most) {
    check_one(batch, results, checked_ % 2 == 0 && !results.pairs.empty());
  }
}

void SpotCheck::check_one(const Stretches& batch, const Results& results, bool at_a_site) {
  const auto needle_of = [&](const ScoredPair& pair) { return pair.query * results.scoring->views.size() + pair.view; };
  const size_t chosen = at_a_site ? below(results.pairs.size()) : 0;
  const size_t number = at_a_site
                            ? std::ranges::upper_bound(results.slots, chosen, {}, &Slot::end) - results.slots.begin()
                            : below(batch.list.size());
  const auto needle = static_cast<uint32_t>(at_a_site ? needle_of(results.pairs[chosen]) : below(patterns_.needles()));

  Stretch sample = batch.list[number];
  const auto region_start = static_cast<int>(sample.text.data() - batch.block->sequences.symbols(sample.target));
  const int middle = at_a_site ? Result(results, results.pairs[chosen]).alignment().target_start - region_start
                               : sample.first + static_cast<int>(below(sample.last - sample.first + 1));
  sample.first = std::max(sample.first, middle - kSampleLetters / 2);
  sample.last = std::min(sample.last, middle + kSampleLetters / 2);

  std::vector<Site> claimed;
  bool right = true;
  for (const ScoredPair& pair : results.pairs_of(results.slots[number])) {
    const Result site(results, pair);
    const int start = site.alignment().target_start - region_start;
    if (needle_of(pair) != needle || start < sample.first || start >= sample.last) continue;
    claimed.push_back(site_of(site));
    right = right && has_its_distance(site, stop_);
  }
  const Route unfiltered = {.strategy = {.everywhere = {needle}}};
  SiteFinder finder(patterns_, stop_);
  finder.find({&unfiltered}, {batch.block, batch.first_target, {sample}}, SIZE_MAX);
  const auto found = [&](const ScoredPair& pair) { return site_of({finder.results(), pair}); };
  if (right && std::ranges::equal(claimed, finder.results().pairs, {}, {}, found)) return;
  throw DeviceError("the sites of " + quote(patterns_.records().names[patterns_.pattern_of(needle)]) + " in " +
                        quote(batch.block->names[sample.target]) + " near position " +
                        std::to_string(region_start + middle) + " differ from those of the plain code",
                    DeviceError::Remedy::run_doctor);
}

}  // namespace pairwave::search
