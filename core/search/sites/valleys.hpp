// Which ends are sites. A valley is a run of ends with one distance, within the limit, and with a higher distance or
// the text's edge on both sides. Each of its alignments without a gap is a site. If it has none, its one site is the
// first alignment with the fewest gap columns. Under Hamming distance, every end within the limit is a site.
#pragma once

#include <functional>
#include <mutex>
#include <unordered_map>

#include "core/search/sites/strand.hpp"

namespace pairwave::search {

/// A run of ends with one distance, and which of them are sites.
struct Plateau {
  enum class Sites : uint8_t { none, gapless, chosen };

  Strand::Ends ends;
  Sites sites = Sites::none;
  int chosen = 0;
};

/// In a repeat, a plateau can cross many stretches of a target. This remembers each needle's latest long one, so that
/// they do not all follow it to its ends. Any thread may use it.
class LongPlateaus {
 public:
  [[nodiscard]] std::optional<Plateau> find(uint32_t needle, int end) const;
  void remember(uint32_t needle, const Plateau& plateau);

 private:
  mutable std::mutex mutex_;
  std::unordered_map<uint32_t, Plateau> latest_;
};

/// Finds the sites of one needle in one text.
class Valleys {
 public:
  /// Returns false to stop.
  using Visit = std::function<bool(int end, int distance)>;

  /// `known` may be null.
  Valleys(uint32_t needle, Strand& strand, LongPlateaus* known) : needle_(needle), strand_(strand), known_(known) {}

  /// Visits each of the ends that is a site. Returns false if it was stopped. `memory` is any that it may use.
  bool for_each_site(Strand::Ends ends, std::vector<int>& memory, const Visit& visit);

 private:
  /// `seen` is all or a part of the plateau. `before` and `after` are the distances beside it, where they are known.
  Plateau judge(Strand::Ends seen, int distance, std::optional<int> before, std::optional<int> after);
  /// Moves `end` to the plateau's last end in the direction of `step`, and returns the distance beyond that.
  int follow(int& end, int step, int distance);
  void choose_sites(Plateau& valley, int distance);

  uint32_t needle_;
  Strand& strand_;
  LongPlateaus* known_;
};

}  // namespace pairwave::search
