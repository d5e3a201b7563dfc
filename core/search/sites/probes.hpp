// Cut a needle into probes that do not overlap, and give each a number of edits. If those numbers, each raised by one,
// add up to more than the distance, then every site holds some probe with at most its edits: otherwise the site's
// edits would add up to more than the distance too. Any part of that probe then occurs with no more edits.
#pragma once

#include "core/filters/letter_classes.hpp"
#include "core/search/sites/patterns.hpp"
#include "kernels/backend/scanner.hpp"

namespace pairwave::search {

/// Probes, each with its place in a needle.
struct ProbeList {
  struct Origin {
    uint32_t needle;
    int offset;
    Span team;  ///< As in ProbeCut.
    int team_edits;
  };

  std::vector<Probe> probes;
  std::vector<Origin> origins;

  /// Cuts the needle into `parts`, and takes up to `longest` letters from the start of each.
  void add(const Patterns& patterns, uint32_t needle, int parts, int longest);
};

/// Where the probe number `part` of `parts` lies in a needle, and its edits.
struct ProbeCut {
  ProbeCut(int needle_length, int distance, int part, int parts, int longest);

  int offset;
  int length;
  int edits;
  /// Neighbouring parts form teams of two, or three at the end. By the same argument, some team has at most its edits,
  /// and then some probe of that team has.
  Span team;
  int team_edits = -1;
};

}  // namespace pairwave::search
