// The way into the search for sites. Like compare(), it takes sequences, and gives their results to a consumer.
#pragma once

#include "core/compare/compare.hpp"

namespace pairwave::search {

struct Request {
  SelectionOptions selection;  ///< Of these, only `max_distance`, `top` and `keep_ties` count.
  int64_t exact_end = 0;
  Region region;
  Shard shard;
  /// Whether shards take whole targets. Otherwise they share a long one, unless a top is wanted.
  bool whole_targets = false;
  double expected_letters = INFINITY;  ///< In all targets. It only decides what is worth preparing.
  std::stop_token stop;
};

struct Figures : pairwave::Figures {
  uint64_t dealt = 0;  ///< The targets, or parts of targets, that were dealt to all shards.
};

/// Finds every site of each pattern in each target. A result's query is the pattern, and a slot is a stretch of a
/// target. The scoring is `edit` or `hamming` with the target's ends free, and the patterns need their reverse
/// complements if it has both strands.
Figures find_sites(Context& context, const Scoring& scoring, const Records& patterns, Source& targets,
                   const Request& request, const Consumer& consumer);

}  // namespace pairwave::search
