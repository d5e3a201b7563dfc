#include "core/search/sites/exact_start.hpp"

#include "kernels/cpu/cpu_backend.hpp"

namespace pairwave::search {

ExactStartAligner::ExactStartAligner(const Patterns& patterns, std::stop_token stop)
    : exact_start_(patterns.exact_start()), exact_end_(patterns.exact_end()) {
  constexpr size_t kTraceBytes = size_t{1} << 24;
  Scheme end_to_end = patterns.scoring().scheme;
  end_to_end.free_target = {};
  backend_ = cpu::make_backend(end_to_end, {}, kTraceBytes, std::move(stop));
}

ExactStartAligner::Way ExactStartAligner::best_way(std::span<const uint8_t> pattern, std::span<const uint8_t> text,
                                                   std::span<const int> starts, int limit) {
  const auto add = [&](std::span<const uint8_t> whole) {
    const std::span<const uint8_t> inner = whole.subspan(exact_start_, whole.size() - exact_start_ - exact_end_);
    inner_.add(inner, static_cast<int>(inner.size()));
  };
  Way best = {limit + 1};
  if (starts.empty()) return best;
  inner_.clear();
  add(pattern);
  std::vector<Hit> hits;
  for (const int start : starts) {
    hits.push_back({0, inner_.size(), -limit});
    add(text.subspan(start));
  }
  backend_->score({{&inner_, &inner_}, hits}, {});
  for (uint32_t k = 0; k < hits.size(); ++k) {
    if (hits[k].score != kRejected && -hits[k].score < best.distance) best = {-hits[k].score, starts[k], k};
  }
  return best;
}

Alignment ExactStartAligner::trace(const Way& way, Run* runs) {
  Hit hit = {0, way.number + 1, -way.distance};
  Alignments inner;
  backend_->align({{&inner_, &inner_}, {&hit, 1}}, {}, true, inner);
  Alignment whole = inner.list[0];
  whole.run_count = 0;
  const auto add = [&](Run run) {
    const bool goes_on = whole.run_count > 0 && runs[whole.run_count - 1].op() == run.op();
    if (goes_on) run = {run.op(), runs[--whole.run_count].length() + run.length()};
    if (run.length() > 0) runs[whole.run_count++] = run;
  };
  add({Op::match, exact_start_});
  for (const Run run : inner.cigar(inner.list[0])) add(run);
  add({Op::match, exact_end_});
  const int exact = exact_start_ + exact_end_;
  whole.matches += exact;
  whole.query_end = inner_.length(0) + exact;
  whole.target_start = way.start;
  whole.target_end = way.start + inner_.length(hit.target) + exact;
  return whole;
}

}  // namespace pairwave::search
