#include "core/job/tally.hpp"

#include "core/engine/selector.hpp"
#include "core/options/commands.hpp"

namespace pairwave {

bool Tally::suits(const Job& job) {
  const CommandType& command = type_of(job.command);
  // A shard of a search sees only some targets, and a query of `all` without a top only the later ones.
  if (command.has(kFindsSites)) return !job.shard;
  return job.rows.top || (has_threshold(job.rows) && !command.has(kOneSet));
}

void Tally::Best::offer(const Result& result) {
  const auto own = static_cast<int>(result.score().top);
  if (own > score) {
    *this = {own, false, result.reverse()};
  } else if (own == score) {
    tied = true;
  }
}

void Tally::Best::add_to(Findings& findings) const {
  ++(score != kRejected ? findings.matched : findings.unmatched);
  findings.tied += score != kRejected && tied ? 1 : 0;
  findings.on_minus_strand += reverse ? 1 : 0;
}

void Tally::add(const Results& results) {
  const bool by_target = results.layout == Layout::by_target;
  if (by_target) of_patterns_.resize(results.queries->size());
  for (const Slot& slot : results.slots) {
    Best own;
    for (const ScoredPair& pair : results.pairs_of(slot))
      (by_target ? of_patterns_[pair.query] : own).offer({results, pair});
    own.tied = own.tied || slot.tied;
    if (!by_target) own.add_to(of_queries_);
  }
}

Findings Tally::findings() const {
  Findings all = of_queries_;
  for (const Best& best : of_patterns_) best.add_to(all);
  return all;
}

}  // namespace pairwave
