#include "core/engine/planner.hpp"

namespace pairwave {

bool Planner::plan(Batch& batch, const BatchLimits& limits) {
  batch.own_queries.clear();
  batch.own_targets.clear();
  batch.slots.clear();
  batch.findings.scoring = &scoring_;
  batch.findings.queries = &batch.own_queries;
  batch.findings.targets = &batch.own_targets;
  batch.pairs = batch.cells = 0;
  fill(batch, limits);
  batch.findings.whole_target_file = batch.shape.has_value();
  batch.first = 0;
  batch.count = batch.slots.size();
  return batch.count > 0;
}

void Planner::check_size(const Batch& batch, uint32_t query, uint32_t target) const {
  const Records& queries = *batch.findings.queries;
  const Records& targets = *batch.findings.targets;
  if (scoring_.scheme.fits_32_bits(queries.length(query), targets.length(target))) return;
  throw InputError(queries.origin + ": the score of record " + quote(queries.names[query]) + " with " +
                   quote(targets.names[target]) + " could overflow 32 bits; use smaller scores and gap costs");
}

double Planner::row_bytes(Need need, double letters) {
  constexpr double kScoredRow = 128;
  constexpr double kTracedRow = 384;
  constexpr double kCigarBytesPerLetter = 3;
  if (need == Need::score) return kScoredRow;
  return kTracedRow + (need == Need::cigar ? kCigarBytesPerLetter * letters : 0);
}

}  // namespace pairwave
