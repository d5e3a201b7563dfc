#pragma once

#include "core/search/stretches.hpp"

namespace pairwave::search {

/// A way to find the hits in batches of targets. It has some numbered workers, each with one batch at a time.
class Seeker {
 public:
  Seeker() = default;
  Seeker(const Seeker&) = delete;
  Seeker& operator=(const Seeker&) = delete;
  virtual ~Seeker() = default;

  [[nodiscard]] virtual size_t workers() const = 0;
  /// The views whose readings the targets need.
  [[nodiscard]] virtual const Scoring& searched() const = 0;
  /// Whether a batch may hold a part of a target.
  [[nodiscard]] virtual bool cuts_targets() const = 0;

  /// Readies a worker for its next batch. One thread at a time calls this.
  virtual void begin(size_t /*worker*/) {}
  /// How many letters that batch should have.
  [[nodiscard]] virtual size_t batch_letters(size_t worker) const = 0;
  /// Gives a slot for each stretch, or null if the batch has too many hits. The worker then gets smaller ones.
  virtual Results* find(size_t worker, const Stretches& batch) = 0;
  /// The worker has found all of the batch that it began with.
  virtual void end(size_t /*worker*/) {}

  /// Sees each batch in order, before any hit is dropped.
  virtual void check(const Stretches& /*batch*/, const Results& /*results*/) {}
  /// Sets the device, and the numbers of candidates and of verified samples.
  virtual void report(Figures& figures) = 0;
};

/// These keep references to all that they are given. The first is for `edit` and `hamming`, the second for the
/// same in frames or circles, and the third for `local`.
std::unique_ptr<Seeker> site_seeker(Context& context, const Scoring& scoring, const Records& patterns,
                                    const Request& request);
std::unique_ptr<Seeker> reading_seeker(Context& context, const Scoring& scoring, const Records& patterns,
                                       const Request& request);
std::unique_ptr<Seeker> local_seeker(Context& context, const Scoring& scoring, const Records& patterns,
                                     const Request& request);

}  // namespace pairwave::search
