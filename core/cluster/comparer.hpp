#pragma once

#include "core/cluster/collection.hpp"
#include "core/compare/compare.hpp"

namespace pairwave::cluster {

/// Some of a collection's sequences, by their indices.
using Sequences = std::span<const uint32_t>;

/// Has the engine compare parts of a collection, and sums up what it did.
class Comparer {
 public:
  /// A pair that passes, by its places in the lists that were compared. A higher rank is better.
  struct Link {
    uint32_t query;
    uint32_t target;
    Fraction rank;
  };
  /// Gets a batch's links. Calls never overlap.
  using OnLinks = std::function<void(std::span<const Link>)>;
  /// Gets the pairs that have been compared, and the share of the job that is done.
  using OnProgress = std::function<void(uint64_t pairs, double share)>;

  /// It keeps references to the first three. The request has what all comparisons share.
  Comparer(Context& context, const Scoring& scoring, const Collection& collection, const Request& request,
           OnProgress on_progress);

  [[nodiscard]] Context& context() const { return context_; }
  [[nodiscard]] const Scoring& scoring() const { return scoring_; }
  [[nodiscard]] const Collection& collection() const { return collection_; }
  [[nodiscard]] const SelectionOptions& thresholds() const { return linking_.criteria.options; }
  [[nodiscard]] const Figures& figures() const { return figures_; }

  /// Tells what share of the job the next comparison is.
  void expect(double share) { step_ = share; }

  /// Each query with each target. With `best_only`, a query has at most one link, the first among equals.
  void cross(Sequences queries, Sequences targets, bool best_only, const OnLinks& on_links);
  /// Each sequence, as query, with each earlier one. A pair for which joined(query, target) is true may be left out.
  void all(Sequences sequences, const OnLinks& on_links, const std::function<bool(uint32_t, uint32_t)>& joined = {});
  /// Gives the results of the listed pairs, whether or not they pass. Without a detail, it compares nothing, and the
  /// results have no scores.
  void list(Records& queries, const Records& targets, std::span<const PairList::Entry> pairs,
            std::optional<Detail> detail, const Consumer& consumer);

 private:
  [[nodiscard]] Records queries_of(Sequences sequences) const;
  void find_links(Planner& planner, const Request& request, const std::function<void(std::span<Link>)>& on_links);
  void run(Planner& planner, Request request, const Consumer& consumer);
  void report(uint64_t pairs, double share_of_step) const;

  Context& context_;
  const Scoring& scoring_;
  const Collection& collection_;
  Request linking_;
  OnProgress on_progress_;
  std::stop_token stop_ = linking_.stop;
  Figures figures_;
  double done_ = 0;
  double step_ = 0;
};

}  // namespace pairwave::cluster
