#include "core/compare/filter_plan.hpp"

#include <numeric>

#include "core/filters/costs.hpp"
#include "core/filters/finder.hpp"
#include "core/filters/piece_locator.hpp"
#include "core/filters/relaxed_bound.hpp"
#include "core/filters/twins.hpp"

namespace pairwave {
namespace {

/// An index is tried if building it takes no more than this share of scoring every pair.
constexpr double kMaxIndexShare = 0.15;
constexpr size_t kMostLaterIndexes = 3;
/// Small batches keep many threads busy to the end, and large ones have more twins.
constexpr size_t kMinQueriesPerBatch = 4096;
constexpr size_t kQueriesInFlight = 65536;
constexpr size_t kBytesPerCandidate = 128;
constexpr size_t kMaxRoom = size_t{1} << 18;
/// What a query takes in a batch, with a hit or two.
constexpr double kBytesPerQuery = 512;

std::vector<uint32_t> indices_of(const Records& records) {
  std::vector<uint32_t> all(records.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// Empty unless twins are common enough to repay looking for them in every list.
std::vector<uint32_t> common_twins(const Scheme& scheme, const Records& targets) {
  const std::vector<uint32_t> all = indices_of(targets);
  std::vector<uint32_t> firsts = first_twins(scheme, targets.sequences, all);
  const auto repeats = std::ranges::count_if(all, [&](uint32_t target) { return firsts[target] != target; });
  return 8 * repeats > std::ssize(all) ? firsts : std::vector<uint32_t>();
}

}  // namespace

FilterPlan::FilterPlan(Context& context, const Scoring& scoring, const Selector& selector, const Overview& overview,
                       const Request& request)
    : context_(context),
      scoring_(scoring),
      selector_(selector),
      targets_(*overview.targets),
      kept_(request.kept),
      stop_(request.stop),
      for_each_(context.for_each(stop_)),
      bound_(Bound::of(scoring, selector.options())),
      limit_(scoring, selector.options(), selector.selection(), bound_, targets_.sequences, selector.rank_by()),
      purpose_{scoring, limit_, targets_, overview.shape, selector.top_has_bar()},
      share_(bound_ && bound_->sifts_rectangles
                 ? 2 * cost::rates(scoring.scheme).rectangle / cost::rates(bound_->scheme).rectangle
                 : 1),
      may_index_(limit_.applies() && targets_.size() > 0 && scoring.reads_records_whole()) {
  if (overview.queries != nullptr && overview.queries->size() > 0 && targets_.size() > 0) {
    if (may_index_) choose_first_index(overview, request.expected_cells);
    choose_block(overview, request);
  }
  // A short pair is scored faster than it is looked up.
  const bool long_targets = targets_.residues > int64_t{kMaxDeletionLength} * targets_.size();
  if (!long_targets || !drops_pairs()) return;
  const auto find_twins = [&] { return common_twins(scoring.scheme, targets_); };
  first_twins_ = kept_ != nullptr ? kept_->first_twins(find_twins) : own_twins_ = find_twins();
  const bool meets_all = overview.shape == Shape::full || overview.shape == Shape::others;
  if (!selector.top_has_bar() || !meets_all || !targets_.groups.empty() || scoring.options.mask == Mask::lowercase)
    return;
  // One more may be the query itself.
  const size_t places = selector.top() + selector.ties_needed() + 1;
  std::vector<uint32_t> copies(first_twins_.size());
  for (const uint32_t first : first_twins_) is_spare_.push_back(++copies[first] > places);
}

void FilterPlan::choose_first_index(const Overview& overview, double cells) {
  const Records& queries = *overview.queries;
  const std::vector<uint32_t> sample = sample_of(queries, indices_of(queries));
  const std::optional<IndexType> type = choose_index(purpose_, queries, sample);
  if (!type) return;
  auto index =
      std::make_unique<TargetIndex>(context_, targets_.sequences, *type, context_.index_budget(), kept_, for_each_);
  const double m = queries.length(sample[sample.size() / 2]);
  const double n = targets_.mean_length();
  const double pairs = cells / std::max(1.0, m * n);
  const double batches = 2 + pairs / targets_.size() * kBytesPerQuery / static_cast<double>(context_.index_budget());
  const double building = index->cost() * (index->parts().size() > 1 ? batches : 1);
  if (index->parts().empty() || building > kMaxIndexShare * pairs * cost::in_rectangle(limit_.first_scheme(), m, n))
    return;
  index_ = std::move(index);
  try_sample(queries, sample, cells);
}

void FilterPlan::choose_block(const Overview& overview, const Request& request) {
  if (!scoring_.scheme.can_relax() || !selector_.sparse()) return;
  const Records& all = *overview.queries;
  const Records queries = all.excerpt(sample_of(all, indices_of(all)), scoring_, Side::query);
  const Results results = {.scoring = &scoring_,
                           .queries = &queries,
                           .targets = &targets_,
                           .database = request.database.value_or(Database{targets_.residues, targets_.size()})};
  const Sides sides = results.sides(0);
  const double cells =
      request.expected_cells * share_ / (selector_.detail() != Detail::score ? cost::kScoresPerTraceback : 1);
  relaxed_block_ = choose_relaxed_block(scoring_.scheme, sides, cells, [&](const Hit& hit) {
                     return hit.score >= selector_.selection().score_floor(sides.queries->length(hit.query),
                                                                           sides.targets->length(hit.target)) &&
                            selector_.could_be_significant(results, hit);
                   }).value_or(0);
}

/// Sets the share, or gives the index up if most queries would be scored in full anyway, or a GPU does that faster.
void FilterPlan::try_sample(const Records& queries, std::span<const uint32_t> sample, double cells) {
  const TargetIndex::Part& part = index_->parts().front();
  const Records tried = queries.excerpt(sample, scoring_, Side::query);

  const size_t top = selector_.top_has_bar() ? selector_.top() + (purpose_.shape == Shape::others ? 1 : 0) : 0;
  std::vector<Finder::Query> asked;
  asked.reserve(tried.size());
  for (uint32_t query = 0; query < tried.size(); ++query) asked.push_back({tried, query, Shape::full});
  double failures = 0;
  double listed = 1;
  Finder(limit_, scoring_, targets_).find(index_->of(part), part.range, asked, [&](size_t, const Finder::Found& found) {
    const bool pays = top > 0 ? found.promises_top(top) : found.pays();
    failures += pays ? 0 : 1;
    listed += pays ? static_cast<double>(std::min(found.candidates.size(), top > 0 ? 4 * top : SIZE_MAX)) : 0;
  });
  const Scheme& first = limit_.first_scheme();
  const double m = tried.length(tried.size() / 2);
  const double n = targets_.mean_length();
  const double listed_share = listed / part.range.size() / tried.size();
  const double list_over_rectangle = cost::rates(scoring_.scheme).rectangle / cost::rates(scoring_.scheme).list;
  const double share = std::min(1.0, share_ * failures / tried.size() + list_over_rectangle * listed_share);
  const bool gpu_is_faster = listed_share * cost::kListedForGpu > cost::in_gpu_rectangle(first, m, n) &&
                             context_.prepare_for({scoring_.scheme, cells * share}) && gpu_is_present();
  may_index_ = !gpu_is_faster;
  if (4 * failures > 3 * tried.size() || gpu_is_faster) {
    index_.reset();
  } else {
    share_ = share;
  }
}

std::shared_ptr<TargetIndex> FilterPlan::later_index(const Records& queries, std::span<const uint32_t> left,
                                                     double scan_cost, bool instead) {
  if (!may_index_ || !selector_.sparse()) return nullptr;
  const std::optional<IndexType> type = choose_index(purpose_, queries, sample_of(queries, left));
  if (!type || (index_ && index_->settings() == type->settings)) return nullptr;
  if (instead && index_->settings().kind == type->settings.kind) return nullptr;

  const std::scoped_lock lock(later_mutex_);
  auto later =
      std::ranges::find(later_, type->settings, [](const LaterIndex& known) { return known.index->settings(); });
  if (later == later_.end()) {
    if (later_.size() == kMostLaterIndexes) later_.pop_back();
    const size_t bytes = context_.index_budget() / (index_ ? 2 * kMostLaterIndexes : kMostLaterIndexes);
    later = later_.insert(
        later_.end(), {std::make_shared<TargetIndex>(context_, targets_.sequences, *type, bytes, nullptr, for_each_)});
  }
  later_.splice(later_.begin(), later_, later);
  TargetIndex& index = *later->index;
  later->forgone += scan_cost;
  if (index.parts().size() != 1 || index.cost() > kMaxIndexShare * later->forgone) return nullptr;
  index.of(index.parts().front());
  return later->index;
}

void FilterPlan::adapt(Devices& main) {
  if (bound_) bound_devices_ = context_.open_like(main, bound_->scheme, stop_);
  Devices::Description& devices = main.description();
  locates_ = !devices.is_gpu && PieceLocator::suits(scoring_);
  BatchLimits& limits = devices.limits;
  limits.pairs /= share_;
  limits.cells /= share_;
  const size_t parts = index_ ? index_->parts().size() : 0;
  if (parts == 1) limits.queries = std::max(kMinQueriesPerBatch, kQueriesInFlight / threads());
  if (parts > 1) {
    // Each batch builds every part's index again, so there is one at a time, as large as memory allows.
    limits = {.bytes = limits.bytes * devices.batches / 2, .rows = SIZE_MAX, .pairs = INFINITY, .cells = INFINITY};
    devices.batches = 1;
  }
  limits.wastes_corner = parts == 0;
  room_ = std::min(limits.bytes / kBytesPerCandidate, kMaxRoom);
}

}  // namespace pairwave
