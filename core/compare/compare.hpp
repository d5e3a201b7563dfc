// The way into the engine. It takes sequences, and gives their results to a consumer.
#pragma once

#include "core/compare/planner.hpp"
#include "core/engine/context.hpp"
#include "core/engine/selector.hpp"

namespace pairwave {

class Incomparables;
class KeptIndexes;

/// Gets each batch's results, in order. Calls never overlap, and run in the context's pool, so a consumer may use TBB.
/// The results last until the call returns.
using Consumer = std::function<void(const Results&)>;

/// What to find out about a planner's pairs.
struct Request {
  Criteria criteria;
  Detail detail = Detail::score;  ///< What the consumer reads. The selection may need more.
  bool ties = false;              ///< Slot::tied must also count the pairs that are not among the top.
  double expected_cells = 0;      ///< Decides whether a GPU repays its start-up.
  std::stop_token stop;
  /// These serve a job that is made of several comparisons.
  int repeats = 1;                   ///< As in Workload.
  std::optional<Database> database;  ///< What E-values count, in place of this comparison's targets.
  double verified_share = 1;         ///< Of the pairs that the context verifies for a job.
  Needless needless;
  KeptIndexes* kept = nullptr;  ///< Of the targets, if they serve later comparisons too.
  Incomparables* incomparables = nullptr;
};

/// What a comparison did.
struct Figures {
  DeviceReport device;
  uint64_t pairs = 0;
  uint64_t candidates = 0;
  uint64_t cells = 0;
  uint64_t verified = 0;
  uint64_t unequal_lengths = 0;  ///< The pairs that have no Hamming distance.
};

/// Compares all of the planner's pairs. If a step or the consumer throws, or a stop is requested, this throws the first
/// error once nothing is running any more.
Figures compare(Context& context, Planner& planner, Request request, const Consumer& consumer);

/// The same for a planner that lists a few short pairs, on the calling thread and the CPU. It starts in microseconds,
/// but cannot be cancelled.
void compare_at_once(Planner& planner, const Request& request, const Consumer& consumer);

/// Whether an index could leave so little work that it is too early to start a GPU.
bool may_need_no_gpu(const Scoring& scoring, const Request& request, const RunOptions& options);

/// The cells that comparing `pairs` pairs of these mean lengths takes, for Request::expected_cells.
double expected_cells(const Scoring& scoring, const Request& request, double pairs, double query_length,
                      double target_length);

}  // namespace pairwave
