// The driver for streamed targets. Like compare(), it takes sequences, and gives their hits to a consumer.
#pragma once

#include "core/compare/compare.hpp"

namespace pairwave::search {

/// The targets, one sample after another.
struct Samples {
  std::vector<std::string> names;
  /// Is called for each in turn, when the one before has been read.
  std::function<Source&(size_t sample)> open;
};

/// For each sample and pattern, the loci at which it has a row.
using Counts = std::vector<std::vector<uint64_t>>;

struct Request {
  Criteria criteria;
  SearchOptions options;
  Shard shard;
  Counts* counts = nullptr;            ///< Gets a line for each sample, unless it is null.
  double expected_letters = INFINITY;  ///< In all targets. It only decides what is worth preparing.
  double largest_sample = INFINITY;    ///< The same for one of them.
  std::stop_token stop;
};

struct Figures : pairwave::Figures {
  uint64_t dealt = 0;  ///< The targets, or parts of targets, that were dealt to all shards.
};

/// Finds every hit of each pattern in each target. A hit's query is the pattern, and the results are by target. The
/// scoring is `local`, or else `edit` or `hamming` with the target's ends free. The patterns need their readings.
Figures find_hits(Context& context, const Scoring& scoring, const Records& patterns, const Samples& targets,
                  const Request& request, const Consumer& consumer);

}  // namespace pairwave::search
