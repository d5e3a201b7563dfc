#include "core/filters/plan.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/filters/twins.hpp"

namespace pairwave {
namespace {

constexpr size_t kSampleSize = 64;
/// An index is tried if building it takes no more than this share of scoring every pair.
constexpr double kMaxIndexShare = 0.15;
constexpr double kShareAfterBound = 0.1;
/// Small batches keep many threads busy to the end, and large ones have more twins.
constexpr size_t kMinQueriesPerBatch = 4096;
constexpr size_t kQueriesInFlight = 65536;
constexpr size_t kBytesPerCandidate = 128;
constexpr size_t kMaxRoom = size_t{1} << 18;
/// What a query takes in a batch, with a hit or two.
constexpr double kBytesPerQuery = 512;

/// Some queries from all over, shortest first.
std::vector<uint32_t> sample_of(const Records& queries) {
  std::vector<uint32_t> sample(std::min<size_t>(kSampleSize, queries.size()));
  for (size_t k = 0; k < sample.size(); ++k) sample[k] = k * queries.size() / sample.size();
  std::ranges::stable_sort(sample, {}, [&](uint32_t query) { return queries.length(query); });
  return sample;
}

/// The index for queries of length m that may have this many edits, if any suits.
std::optional<IndexType> index_for(const Scoring& scoring, const Records& targets, Shape shape, int m, int edits) {
  const Scheme& scheme = scoring.scheme;
  const bool dna = scoring.alphabet.kind() == AlphabetKind::dna;
  const double bits_per_letter = dna ? 2 : 4;
  const double n = targets.mean_length();
  // A piece should be rare among all targets, and yet a query needs about twice as many pieces as edits.
  const double rare = std::log2(std::max(256 * n, static_cast<double>(targets.residues) / 4)) / bits_per_letter;
  const int pieces = edits == kAnyEdits ? 8 : 2 * std::min(edits, m) + 2;
  const int piece_length = std::min({static_cast<int>(std::ceil(rare)), m / pieces, kMaxPieceLength});

  // Without a threshold, the index settles the queries that have a close target, and the others are scored in full.
  const int deletions = edits == kAnyEdits ? 1 : edits;
  if (scheme.bit_parallel() && scheme.end_to_end() && m <= kMaxDeletionLength && deletions <= kMaxDeletions) {
    return deletion_index(scheme, deletions, shape == Shape::later);
  }
  if (scheme.bit_parallel() && scheme.end_to_end() && edits <= 1 && scheme.literal) return flank_index();
  if (piece_length < (scheme.bit_parallel() ? 1 : kMinAffinePieceLength) ||
      piece_length * bits_per_letter < std::log2(2 * n + 1))
    return std::nullopt;
  return piece_index(scheme, piece_length);
}

std::vector<FilterPlan::Part> parts_of(const Records& targets, const IndexType& type, size_t max_keys) {
  std::vector<FilterPlan::Part> parts(1);
  for (uint32_t target = 0; target < targets.size(); ++target) {
    const size_t keys = type.keys_of_target(targets.length(target));
    if (keys > max_keys) return {};
    if (parts.back().keys + keys > max_keys) parts.push_back({{target, target}});
    parts.back().keys += keys;
    ++parts.back().range.last;
  }
  return parts;
}

/// Empty unless twins are common enough to repay looking for them in every list.
std::vector<uint32_t> common_twins(const Scheme& scheme, const Records& targets) {
  std::vector<uint32_t> all(targets.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<uint32_t> firsts = first_twins(scheme, targets.sequences, all);
  const auto repeats = std::ranges::count_if(all, [&](uint32_t target) { return firsts[target] != target; });
  return 8 * repeats > std::ssize(all) ? firsts : std::vector<uint32_t>();
}

}  // namespace

FilterPlan::FilterPlan(Context& context, const Scoring& scoring, const Selector& selector, const Overview& overview,
                       double cells, KeptIndexes* kept, std::stop_token stop)
    : context_(context),
      scoring_(scoring),
      selector_(selector),
      targets_(*overview.targets),
      kept_(kept),
      stop_(std::move(stop)),
      for_each_(context.for_each(stop_)),
      bound_(Bound::of(scoring, selector.options())),
      limit_(scoring.scheme, selector.selection(), bound_, targets_.sequences),
      share_(bound_ ? kShareAfterBound : 1) {
  if (limit_.applies() && targets_.size() > 0 && overview.queries != nullptr && overview.queries->size() > 0) {
    choose_index(overview, cells);
  }
  // A short pair is scored faster than it is looked up.
  const bool long_targets = targets_.residues > int64_t{kMaxDeletionLength} * targets_.size();
  if (!long_targets || (!bound_ && parts_.empty())) return;
  const auto find_twins = [&] { return common_twins(scoring.scheme, targets_); };
  first_twins_ = kept_ != nullptr ? kept_->first_twins(find_twins) : own_twins_ = find_twins();
}

void FilterPlan::choose_index(const Overview& overview, double cells) {
  const std::vector<uint32_t> sample = sample_of(*overview.queries);
  const int m = overview.queries->length(sample[sample.size() / 2]);
  // Longer queries may be allowed more edits, and the index should serve nearly all.
  int edits =
      std::max({0, limit_.of_query(m), limit_.of_query(overview.queries->length(sample[sample.size() * 7 / 8]))});
  if (edits > m / 3) edits = kAnyEdits;
  if (edits == kAnyEdits && !selector_.top_has_bar()) return;
  const std::optional<IndexType> type = index_for(scoring_, targets_, overview.shape, m, edits);
  if (!type) return;

  const size_t max_keys = std::min(context_.index_budget() / Postings::kBytesPerKey, Postings::kMaxKeys);
  std::vector<Part> parts = parts_of(targets_, *type, max_keys);
  const double n = targets_.mean_length();
  const double pairs = cells / std::max(1.0, m * n);
  const double batches = 2 + pairs / targets_.size() * kBytesPerQuery / static_cast<double>(context_.index_budget());
  double keys = 0;
  for (const Part& part : parts) keys += static_cast<double>(part.keys) * (parts.size() > 1 ? batches : 1);
  // Later comparisons repay an index that is kept.
  if (kept_ != nullptr && parts.size() == 1) keys = 0;
  if (parts.empty() || keys * cost::kKey > kMaxIndexShare * pairs * cost::in_rectangle(m, n)) return;

  type_ = *type;
  parts_ = std::move(parts);
  try_sample(overview, sample, cells);
}

/// Sets the share, or gives the index up if most queries would be scored in full anyway, or a GPU does that faster.
void FilterPlan::try_sample(const Overview& overview, std::span<const uint32_t> sample, double cells) {
  const Part& part = parts_.front();
  const Index& index = index_of(part);
  Records queries;
  for (const uint32_t query : sample) queries.append(*overview.queries, query, query + 1);
  if (scoring_.both_strands) queries.add_reverse_complements();

  Finder finder(limit_, targets_, scoring_.strands());
  double failures = 0;
  double listed = 1;
  std::vector<Finder::Query> asked;
  for (uint32_t query = 0; query < queries.size(); ++query) asked.push_back({queries, query, Shape::full});
  finder.find(index, part.range, asked, [&](size_t /*place*/, const Finder::Found& found) {
    size_t candidates = found.candidates.size();
    bool pays = found.pays();
    if (selector_.top_has_bar()) {
      // A close target is likely to set a bar that rules most of the others out.
      const auto is_close = [&](const Candidate& c) { return 2 * c.edits < found.unlisted_edits.value_or(kAnyEdits); };
      const size_t itself = overview.shape == Shape::others ? 1 : 0;
      pays = pays || static_cast<size_t>(std::ranges::count_if(found.candidates, is_close)) >= selector_.top() + itself;
      pays = pays && found.affords_top(selector_.top());
      candidates = std::min(candidates, 4 * selector_.top());
    }
    failures += pays ? 0 : 1;
    listed += pays ? static_cast<double>(candidates) : 0;
  });
  constexpr double kListOverRectangle = 4;
  const double listed_share = listed / part.range.size() / queries.size();
  const double share = std::min(1.0, share_ * failures / queries.size() + kListOverRectangle * listed_share);
  const double m = queries.mean_length();
  const double n = targets_.mean_length();
  const bool gpu_is_faster = (bound_ || scoring_.scheme.bit_parallel()) &&
                             listed_share * cost::kListedForGpu > cost::in_gpu_rectangle(m, n) &&
                             context_.prepare_for({scoring_.scheme, cells * share}) && gpu_is_present();
  if (4 * failures > 3 * queries.size() || gpu_is_faster) {
    drop_index();
    parts_.clear();
  } else {
    share_ = share;
  }
}

const Index& FilterPlan::index_of(const Part& part) {
  if (indexed_ != &part) {
    drop_index();
    const auto build = [&] { return type_.build(targets_.sequences, part.range, part.keys, for_each_); };
    index_ = kept_ != nullptr && parts_.size() == 1 ? kept_->index(type_, build) : build();
    indexed_ = &part;
    reserved_ = context_.options().memory ? part.keys * Postings::kBytesPerKey : 0;
    context_.reserve_bytes(reserved_);
  }
  return *index_;
}

void FilterPlan::drop_index() {
  context_.release_bytes(std::exchange(reserved_, 0));
  index_.reset();
  indexed_ = nullptr;
}

void FilterPlan::adapt(Devices& main) {
  if (bound_) bound_devices_ = context_.open_like(main, bound_->scheme, stop_);
  Devices::Description& devices = main.description();
  BatchLimits& limits = devices.limits;
  limits.pairs /= share_;
  limits.cells /= share_;
  if (parts_.size() == 1) limits.queries = std::max(kMinQueriesPerBatch, kQueriesInFlight / threads());
  if (parts_.size() > 1) {
    // Each batch builds every part's index again, so there is one at a time, as large as memory allows.
    limits = {.bytes = limits.bytes * devices.batches / 2, .rows = SIZE_MAX, .pairs = INFINITY, .cells = INFINITY};
    devices.batches = 1;
  }
  limits.wastes_corner = parts_.empty();
  room_ = std::min(limits.bytes / kBytesPerCandidate, kMaxRoom);
}

}  // namespace pairwave
