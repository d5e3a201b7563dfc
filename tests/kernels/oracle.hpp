// The right answers, found naively. Nothing here comes from kernels/.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace oracle {

using Sequence = std::vector<uint32_t>;

enum class Kind : uint8_t { lcs, edit, global, local, hamming };

struct FreeEnds {
  bool start = false;
  bool end = false;

  [[nodiscard]] bool any() const { return start || end; }
};

struct GapCost {
  int open = 0;
  int extend = 0;
};

struct Rules {
  std::string name;
  Kind kind = Kind::lcs;
  FreeEnds free_query;
  FreeEnds free_target;
  GapCost gap;
  GapCost long_gap;  ///< The same as `gap` if there is only one cost.
  /// By query symbol, then target symbol. Both are empty for tokens, which equal only themselves.
  std::vector<std::vector<char>> equality;
  std::vector<std::vector<int>> scores;

  [[nodiscard]] int gap_cost(int k) const {
    return std::min(gap.open + k * gap.extend, long_gap.open + k * long_gap.extend);
  }
  [[nodiscard]] bool tokens() const { return equality.empty(); }
  [[nodiscard]] bool equal(uint32_t a, uint32_t b) const { return tokens() ? a == b : equality[a][b] != 0; }
  [[nodiscard]] int score(uint32_t a, uint32_t b) const {
    if (kind == Kind::lcs) return equal(a, b) ? 1 : -1;
    if (kind == Kind::edit || kind == Kind::hamming) return equal(a, b) ? 0 : -1;
    return scores[a][b];
  }
};

/// The score of a pair that the rules allow no alignment.
inline constexpr int kNoAlignment = INT32_MIN;

struct Answer {
  int score = 0;
  int query_start = 0;
  int query_end = 0;
  int target_start = 0;
  int target_end = 0;
  std::string columns;  ///< One of "=XID" for each.
};

inline constexpr int kWholeMatrix = 1 << 30;

/// The optimum that the tie rule picks. For a long pair that was made to be similar, `reach` says how far from the
/// main diagonal to look.
Answer align(const Rules& rules, const Sequence& query, const Sequence& target, int reach = kWholeMatrix);

/// What an alignment earns, column by column, or nothing if it does not fit the pair or the rules.
std::optional<int> earnings(const Rules& rules, const Sequence& query, const Sequence& target, const Answer& answer);

}  // namespace oracle
