// A search for local hits: lead sources give windows, a resolver finds the hits in them, and the mask comes last.
#include <numeric>

#include "core/engine/mask_test.hpp"
#include "core/filters/costs.hpp"
#include "core/filters/piece_locator.hpp"
#include "core/search/local/hit_floors.hpp"
#include "core/search/local/hit_tests.hpp"
#include "core/search/local/resolver.hpp"
#include "core/search/loci.hpp"
#include "core/search/reducer.hpp"
#include "core/search/seeker.hpp"

namespace pairwave::search {
namespace {

/// The minus strand is searched as the target's reverse complement, which decides ties. Its hits are then turned round.
Scoring with_targets_reversed(Scoring scoring) {
  for (View& view : scoring.views)
    view.target.reverse = std::exchange(view.query.reverse, false) || view.target.reverse;
  return scoring;
}

Scoring with_one_view(Scoring scoring) {
  scoring.views = {View()};
  return scoring;
}

class LocalSeeker final : public Seeker {
 public:
  LocalSeeker(Context& context, const Scoring& scoring, const Records& patterns, const Request& request)
      : scoring_(scoring),
        patterns_(patterns),
        exhaustive_(context.options().exhaustive),
        for_each_(context.for_each(request.stop)),
        selector_(selector_for(scoring, request)),
        demands_(scoring, patterns, selector_.options()),
        floors_(scoring, patterns, request.criteria, selector_, !exhaustive_),
        sources_(choose_lead_sources(demands_, exhaustive_)),
        insists_on_gpu_(context.insists_on_gpu()),
        verifier_(context.options().verify, request.stop) {
    require_32_bits();
    open_devices(context, request);
    const auto open = [&](const Scheme& scheme) { return context.open_cpu({.scheme = scheme, .stop = request.stop}); };
    if (scoring.options.mask)
      mask_.emplace(scoring.for_readings(), Selector({}, scoring, Detail::score), for_each_, open);
    // Each has a whole record in every view, and all threads can work on one that is long. Otherwise there are more of
    // them than threads, since the plasmids of an assembly wait for its chromosome.
    constexpr double kLettersOfLargeGenome = 3e8;
    constexpr double kLettersInFlight = 1e9;
    const double letters = std::isfinite(request.largest_sample) ? request.largest_sample : kLettersOfLargeGenome / 3;
    const double most = letters > kLettersOfLargeGenome ? 2 : kLettersInFlight / std::max(1.0, letters);
    const int threads = context.pool().size();
    workers_.resize(static_cast<size_t>(std::min<double>(threads > 1 ? 3 * threads : 1, most)));
  }

  [[nodiscard]] size_t workers() const override { return workers_.size(); }
  [[nodiscard]] const Scoring& searched() const override { return searched_; }
  [[nodiscard]] bool cuts_targets() const override { return false; }
  [[nodiscard]] size_t batch_letters(size_t /*worker*/) const override { return size_t{1} << 22; }

  Results* find(size_t number, const Stretches& batch) override {
    Worker& worker = workers_[number];
    Results& results = worker.results = {
        .scoring = &scoring_, .queries = &patterns_, .targets = batch.block.get(), .layout = Layout::by_target};
    const std::vector<SearchedText> texts = texts_of(batch);
    const Resolver::Means means = {demands_,
                                   plain_,
                                   floors_,
                                   for_each_,
                                   std::bind_front(&LocalSeeker::on_backend, this),
                                   !exhaustive_ && PieceLocator::suits(scoring_)};
    std::vector<int> floors;
    windows_ += Resolver(means, texts).resolve(leads_in(texts), [&](uint32_t pattern, uint32_t text, const Part& part) {
      const uint32_t target = batch.list[text / scoring_.views.size()].target;
      const auto view = static_cast<uint32_t>(text % scoring_.views.size());
      if (batch.has_row_at(target, searched_.views[view].target,
                           {part.alignment.target_start, part.alignment.target_end}))
        add_hit({pattern, target, part.score, view}, texts[text], part, results, floors);
    });
    if (mask_) host_->call([&](Backend& backend) { apply_mask(*mask_, results, floors, backend); });

    arrange_by_target(batch, results, worker.slots);
    return &results;
  }

  void check(const Stretches& batch, const Results& results) override { verifier_.check(results, batch.progress); }

  void report(Figures& figures) override {
    figures.candidates = windows_;
    figures.verified = verifier_.checked();
    figures.device = host_->report();
    if (gpu_) figures.device.add(gpu_->report());
    for (const auto& devices : source_devices_) {
      if (devices) figures.device.add(devices->report());
    }
  }

 private:
  struct Worker {
    Results results;
    std::vector<Slot> slots;
  };

  void require_32_bits() const {
    for (uint32_t k = 0; k < patterns_.size(); ++k) {
      if (scoring_.scheme.fits_32_bits(patterns_.length(k), INT32_MAX)) continue;
      throw InputError(patterns_.origin + ": the score of " + quote(patterns_.names[k]) +
                       " could overflow 32 bits; use smaller scores");
    }
  }

  void open_devices(Context& context, const Request& request) {
    // A pipe's size is unknown, so it is taken for a bacterial genome.
    constexpr double kAssumedLetters = 5e6;
    const double letters = (std::isfinite(request.expected_letters) ? request.expected_letters : kAssumedLetters) *
                           static_cast<double>(scoring_.views.size()) * scoring_.views[0].target.copies /
                           (scoring_.translated ? 3 : 1) / request.shard.count;
    bool uses_gpu = insists_on_gpu_;
    for (const auto& source : sources_) {
      const Scheme* scheme = source->scheme();
      source_devices_.push_back(scheme == nullptr ? nullptr
                                                  : context.open_devices({*scheme, letters * source->cells_per_letter(),
                                                                          false, request.stop}));
      uses_gpu = uses_gpu || (scheme != nullptr && source_devices_.back()->description().is_gpu);
    }
    host_ = context.open_cpu({.scheme = scoring_.scheme, .stop = request.stop});
    if (uses_gpu) gpu_ = context.open_devices({scoring_.scheme, INFINITY, false, request.stop});
  }

  /// A chain's last turns have a few windows each, which would only wait for a GPU.
  void on_backend(double cells, const std::function<void(Backend&)>& task) {
    const bool repays = cells / cost::rates(scoring_.scheme).list > (insists_on_gpu_ ? 0 : cost::kGpuList);
    (gpu_ && repays ? gpu_ : host_)->call(task);
  }

  /// For each stretch, one in each view.
  [[nodiscard]] std::vector<SearchedText> texts_of(const Stretches& batch) const {
    std::vector<SearchedText> texts;
    for (const Stretch& stretch : batch.list) {
      const int length = batch.block->length(stretch.target);
      for (const View& view : searched_.views) {
        const Span part = batch.part_read_as(stretch, view.target);
        texts.push_back({symbols_of(batch.block->read_as(view.target), stretch.target).subspan(part.first, part.size()),
                         scoring_.counted(Side::target, length)});
      }
    }
    return texts;
  }

  [[nodiscard]] std::vector<Lead> leads_in(std::span<const SearchedText> texts) const {
    std::vector<Lead> leads;
    for (size_t k = 0; k < sources_.size(); ++k)
      sources_[k]->find({texts, floors_, for_each_, [&](const auto& task) { source_devices_[k]->call(task); }}, leads);
    return leads;
  }

  /// Adds the part if it passes, and then notes the floor that it must also reach when it is masked.
  void add_hit(ScoredPair hit, const SearchedText& text, const Part& part, Results& results,
               std::vector<int>& floors) const {
    const Reading reading = searched_.views[hit.view].target;
    const SequenceSet& set = results.targets->read_as(reading);
    const auto start = static_cast<int>(text.letters.data() - set.symbols(hit.target));
    Alignment alignment = part.alignment;
    Span query = {alignment.query_start, alignment.query_end};
    Span target = {start + alignment.target_start, start + alignment.target_end};
    std::vector<Run> cigar(part.cigar.begin(), part.cigar.end());
    if (scoring_.views[hit.view].query.reverse) {
      query = Reading{.reverse = true}.to_record(query, patterns_.length(hit.query));
      target = Reading{.reverse = true}.to_record(target, set.length(hit.target));
      std::ranges::reverse(cigar);
    }
    std::tie(alignment.query_start, alignment.query_end) = std::pair(query.first, query.last);
    std::tie(alignment.target_start, alignment.target_end) = std::pair(target.first, target.last);
    results.add_alignment(hit, alignment, cigar);

    const Result result(results, hit);
    const int floor = floors_.of_hit(hit.query, text.record_length);
    hit.proven = floors_.spares_perfect_hits() && is_perfect(result) ? 1 : 0;
    if ((hit.proven != 0 || hit.score >= floor) && meets_thresholds(selector_, result)) {
      results.pairs.push_back(hit);
      floors.push_back(floor);
    } else {
      results.alignments.runs.resize(results.alignments.list.back().first_run);
      results.alignments.list.pop_back();
    }
  }

  const Scoring& scoring_;
  Scoring searched_ = with_targets_reversed(scoring_);
  Scoring plain_ = with_one_view(scoring_.for_readings());
  const Records& patterns_;
  bool exhaustive_;
  ForEach for_each_;
  Selector selector_;
  Demands demands_;
  HitFloors floors_;
  std::vector<std::unique_ptr<LeadSource>> sources_;
  bool insists_on_gpu_;
  std::vector<std::unique_ptr<Devices>> source_devices_;
  std::unique_ptr<Devices> host_;
  std::unique_ptr<Devices> gpu_;  ///< Null unless one is running anyway.
  std::optional<MaskTest> mask_;
  HitVerifier verifier_;
  std::vector<Worker> workers_;
  std::atomic<uint64_t> windows_ = 0;
};

}  // namespace

std::unique_ptr<Seeker> local_seeker(Context& context, const Scoring& scoring, const Records& patterns,
                                     const Request& request) {
  return std::make_unique<LocalSeeker>(context, scoring, patterns, request);
}

}  // namespace pairwave::search
