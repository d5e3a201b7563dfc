#pragma once

#include "core/search/sites/routes.hpp"
#include "core/search/sites/valleys.hpp"
#include "core/search/stretches.hpp"

namespace pairwave::search {

/// Finds the sites of one batch after another, on one thread at a time.
class SiteFinder {
 public:
  SiteFinder(const Patterns& patterns, const std::stop_token& stop);

  /// Gives up, and returns false, if there are more than `limit` candidates or sites.
  bool find(const Routes::Ticket& ticket, const Stretches& batch, size_t limit);

  /// A slot for each of the batch's stretches, with its sites in order.
  [[nodiscard]] Results& results() { return results_; }
  /// The batch's candidates or its sites, whichever are more.
  [[nodiscard]] size_t load() const { return std::max({marks_.size(), suspects_.size(), results_.pairs.size()}); }
  /// The places that have been looked at closely, in all batches.
  [[nodiscard]] uint64_t examined() const { return examined_; }

 private:
  /// Ends at which a needle may have a site.
  struct Suspect {
    uint32_t stretch;
    uint32_t needle;
    Strand::Ends ends;
  };

  /// Where the stretch's sites end, at the latest.
  [[nodiscard]] int reach(const Stretch& stretch) const;
  void add_suspect(uint32_t stretch, const Occurrence& candidate, bool check);
  bool scan();
  bool look_up();
  bool list_everywhere();
  bool add_sites(const Suspect& suspect);

  const Patterns& patterns_;

  const Route* route_ = nullptr;
  Scanner* scanner_ = nullptr;
  const Stretches* batch_ = nullptr;
  size_t limit_ = 0;
  uint64_t examined_ = 0;
  std::vector<Window> windows_;
  Buffer<Mark> marks_;
  Buffer<Suspect> suspects_;
  std::vector<Slot> slots_;
  Results results_;

  SeedIndex::Workspace index_workspace_;
  Strand::Workspace workspace_;
  std::vector<int> distances_;
};

}  // namespace pairwave::search
