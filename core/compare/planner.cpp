#include "core/compare/planner.hpp"

#include "core/system/messages.hpp"

namespace pairwave {

bool Planner::plan(Batch& batch, const BatchLimits& limits) {
  batch.own_queries.clear();
  batch.own_targets.clear();
  batch.slots.clear();
  batch.pairs = batch.cells = batch.bytes = 0;
  batch.results.scoring = &scoring_;
  batch.results.queries = &batch.own_queries;
  batch.results.targets = &batch.own_targets;
  return choose(batch, limits);
}

void Planner::complete(Batch& batch) const {
  fill(batch);
  batch.own_queries.add_readings(scoring_, Side::query);
  batch.own_targets.add_readings(scoring_, Side::target);
  batch.results.layout = batch.shape ? Layout::by_query : Layout::by_pair;
  if (batch.shape) batch.results.database = {batch.results.targets->residues, batch.results.targets->size()};
  batch.results.slots = batch.slots;
}

void Planner::check_size(const Batch& batch, uint32_t query, uint32_t target) const {
  const Records& queries = *batch.results.queries;
  const Records& targets = *batch.results.targets;
  if (scoring_.scheme.fits_32_bits(queries.length(query), targets.length(target))) return;
  throw InputError(queries.origin + ": the score of record " + quote(queries.names[query]) + " with " +
                   quote(targets.names[target]) + " could overflow 32 bits; use smaller scores and gap costs");
}

double Planner::result_bytes(Detail detail, double letters) {
  constexpr double kScored = 128;
  constexpr double kTraced = 384;
  constexpr double kCigarBytesPerLetter = 3;
  if (detail == Detail::score) return kScored;
  return kTraced + (detail == Detail::cigar ? kCigarBytesPerLetter * letters : 0);
}

}  // namespace pairwave
