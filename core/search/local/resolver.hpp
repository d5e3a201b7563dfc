// From leads to hits. By definition, a pattern's best alignment in a text is cut out, and then the best in each stretch
// that is left, and so on. That order need not be kept. An alignment that no better one overlaps is still whole when
// its turn comes, so it can be cut out at once. Any better one that overlaps it lies within a known margin, so it is
// proven by being the best in a window with that margin. Only windows around the leads are ever aligned.
#pragma once

#include <deque>
#include <map>

#include "core/engine/results.hpp"
#include "core/filters/lead_source.hpp"
#include "core/search/local/parts.hpp"

namespace pairwave::search {

class Resolver {
 public:
  /// Gives a backend for so many cells to a task.
  using OnBackend = std::function<void(double cells, const std::function<void(Backend&)>&)>;
  /// Gets each part that has been cut out of a text. Its positions count from the text's start.
  using OnPart = std::function<void(uint32_t pattern, uint32_t text, const Part&)>;

  struct Means {
    const Demands& demands;
    const Scoring& scoring;  ///< The same as the demands', with one view.
    const Floors& floors;
    ForEach for_each;
    OnBackend on_backend;
    bool locates;  ///< The windows are narrowed by a PieceLocator.
  };

  Resolver(const Means& means, std::span<const SearchedText> texts) : means_(means), texts_(texts) {}

  /// Gives every part that reaches its floor and lies in a lead's window, and some others. Returns how many windows it
  /// has aligned.
  uint64_t resolve(std::vector<Lead> leads, const OnPart& on_part);

 private:
  /// The stretches of a text that are left for one pattern, as their ends by their starts.
  using Left = std::map<int, int>;

  /// A window whose best alignment is wanted, if that reaches the floor. Only a proof needs more than its score.
  struct Look {
    Span window;
    int floor;
    bool proves;
  };

  /// Windows that are close enough to depend on each other. They take turns, so no proof is made twice.
  struct Chain {
    uint32_t pattern;
    uint32_t text;
    Left* left;
    std::vector<Look> looks;  ///< The last is next.
  };

  void add_chains(std::span<const Lead> leads);
  /// Fits the chain's next look into what is left. Returns false if it has none.
  bool prepare(Chain& chain) const;
  void take_turns(std::span<Chain* const> chains, const OnPart& on_part) const;
  void go_on(Chain& chain, const Result& best, const OnPart& on_part) const;

  const Means& means_;
  std::span<const SearchedText> texts_;
  std::deque<Left> lefts_;
  std::vector<Chain> chains_;
};

}  // namespace pairwave::search
