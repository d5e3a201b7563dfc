#pragma once

#include "core/engine/results.hpp"
#include "pairwave/job.hpp"

namespace pairwave {

/// Counts a job's findings as its results go by.
class Tally {
 public:
  /// Whether its queries can be said to have a hit or none.
  static bool suits(const Job& job);

  void add(const Results& results);
  [[nodiscard]] Findings findings() const;

 private:
  struct Best {
    int score = kRejected;
    bool tied = false;
    bool reverse = false;

    void offer(const Result& result);
    void add_to(Findings& findings) const;
  };

  Findings of_queries_;
  std::vector<Best> of_patterns_;
};

}  // namespace pairwave
