#include "tests/kernels/oracle.hpp"

#include <algorithm>
#include <climits>

namespace oracle {
namespace {

constexpr int kImpossible = INT_MIN + (1 << 24);

/// The best scores of two prefixes that end in a gap, under each gap cost.
struct Gaps {
  int first = kImpossible;
  int second = kImpossible;

  [[nodiscard]] Gaps longer(const Rules& rules, int before) const {
    return {std::max(before - rules.gap.open, first) - rules.gap.extend,
            std::max(before - rules.long_gap.open, second) - rules.long_gap.extend};
  }
};

class Table {
 public:
  Table(const Rules& rules, const Sequence& query, const Sequence& target, int reach)
      : rules_(rules),
        query_(query),
        target_(target),
        m_(static_cast<int>(query.size())),
        n_(static_cast<int>(target.size())),
        reach_(reach),
        width_(std::min<size_t>(n_, size_t{2} * reach) + 1) {
    cells_.resize((m_ + 1) * width_);
    std::vector<Gaps> insertions(n_ + 1);
    for (int i = 0; i <= m_; ++i) {
      Gaps deletions;
      for (int j = first(i); j <= last(i); ++j) {
        insertions[j] = insertions[j].longer(rules, at(i - 1, j));
        deletions = deletions.longer(rules, at(i, j - 1));
        cells_[i * width_ + j - first(i)] =
            std::max({insertions[j].first, insertions[j].second, deletions.first, deletions.second, diagonal(i, j),
                      starts(i, j) ? 0 : kImpossible});
      }
    }
  }

  [[nodiscard]] Answer walk_back() const {
    auto [i, j] = best_end();
    Answer answer{.score = at(i, j), .query_end = i, .target_end = j};
    while (!starts(i, j) || at(i, j) != 0) {
      if (at(i, j) == diagonal(i, j)) {
        answer.columns += rules_.equal(query_[--i], target_[--j]) ? '=' : 'X';
      } else if (const int inserted = shortest_gap(i, j, 1, 0)) {
        answer.columns.append(inserted, 'I');
        i -= inserted;
      } else {
        const int deleted = shortest_gap(i, j, 0, 1);
        answer.columns.append(deleted, 'D');
        j -= deleted;
      }
    }
    std::reverse(answer.columns.begin(), answer.columns.end());
    answer.query_start = i;
    answer.target_start = j;
    return answer.columns.empty() ? Answer{.score = answer.score} : answer;
  }

 private:
  [[nodiscard]] int first(int i) const { return std::max(0, i - reach_); }
  [[nodiscard]] int last(int i) const { return std::min(n_, i + reach_); }
  [[nodiscard]] int at(int i, int j) const {
    return i < 0 || j < first(i) || j > last(i) ? kImpossible : cells_[i * width_ + j - first(i)];
  }

  [[nodiscard]] bool starts(int i, int j) const {
    return rules_.kind == Kind::local || (i == 0 && (j == 0 || rules_.free_target.start)) ||
           (j == 0 && rules_.free_query.start);
  }
  [[nodiscard]] bool ends(int i, int j) const {
    return rules_.kind == Kind::local || (i == m_ && (j == n_ || rules_.free_target.end)) ||
           (j == n_ && rules_.free_query.end);
  }

  [[nodiscard]] int diagonal(int i, int j) const {
    if (i == 0 || j == 0) return kImpossible;
    return at(i - 1, j - 1) + rules_.score(query_[i - 1], target_[j - 1]);
  }

  /// The length of the shortest gap in that direction that explains the cell's score, or zero.
  [[nodiscard]] int shortest_gap(int i, int j, int up, int left) const {
    for (int k = 1; at(i - k * up, j - k * left) != kImpossible; ++k) {
      if (at(i - k * up, j - k * left) == int64_t{at(i, j)} + rules_.gap_cost(k)) return k;
    }
    return 0;
  }

  [[nodiscard]] std::pair<int, int> best_end() const {
    std::pair end(m_, n_);
    int best = at(m_, n_);
    for (int i = 0; i <= m_; ++i) {
      const bool whole_row = rules_.kind == Kind::local || i == m_;
      for (int j = whole_row ? first(i) : n_; j <= last(i); ++j) {
        const int score = at(i, j);
        if (score < best || !ends(i, j)) continue;
        if (score > best || std::pair(j, i) < std::pair(end.second, end.first)) end = {i, j};
        best = score;
      }
    }
    return end;
  }

  const Rules& rules_;
  const Sequence& query_;
  const Sequence& target_;
  int m_;
  int n_;
  int reach_;
  size_t width_;
  std::vector<int> cells_;
};

/// Drops columns of a last gap that is an I, for as long as the score stays.
void prefer_mismatches(const Rules& rules, const Sequence& query, const Sequence& target, Answer& answer) {
  while (answer.target_end < std::ssize(target)) {
    const size_t gap = answer.columns.find_last_of("ID");
    if (gap == std::string::npos || answer.columns[gap] != 'I') return;
    Answer shifted = answer;
    ++shifted.target_end;
    for (size_t back = 1; back <= answer.columns.size() - gap; ++back) {
      const bool equal = rules.equal(query[shifted.query_end - back], target[shifted.target_end - back]);
      shifted.columns[shifted.columns.size() - back] = equal ? '=' : 'X';
    }
    if (earnings(rules, query, target, shifted) != answer.score) return;
    answer = shifted;
  }
}

bool has_allowed_ends(const Rules& rules, int m, int n, const Answer& answer) {
  if (rules.kind == Kind::local) return true;
  const auto allowed = [&](int of_query, int of_target, bool FreeEnds::*side) {
    return (of_query == 0 && (of_target == 0 || rules.free_target.*side)) || (of_target == 0 && rules.free_query.*side);
  };
  if (answer.columns.empty()) return (m == 0 || rules.free_query.any()) && (n == 0 || rules.free_target.any());
  return allowed(answer.query_start, answer.target_start, &FreeEnds::start) &&
         allowed(m - answer.query_end, n - answer.target_end, &FreeEnds::end);
}

/// Tries each start, earliest first, from which the two sequences run side by side as far as the rules demand.
Answer align_without_gaps(const Rules& rules, const Sequence& query, const Sequence& target) {
  const auto m = static_cast<int>(query.size());
  const auto n = static_cast<int>(target.size());
  const int length = rules.free_query.any() ? n : m;
  Answer best{.score = kNoAlignment};
  if (!rules.free_query.any() && !rules.free_target.any() && m != n) return best;
  for (int i = 0; i + length <= m; ++i) {
    for (int j = 0; j + length <= n; ++j) {
      Answer answer{0, i, i + length, j, j + length};
      for (int k = 0; k < length; ++k) answer.columns += rules.equal(query[i + k], target[j + k]) ? '=' : 'X';
      answer.score = -static_cast<int>(std::ranges::count(answer.columns, 'X'));
      if (answer.score > best.score && has_allowed_ends(rules, m, n, answer)) best = answer;
    }
  }
  return best;
}

}  // namespace

Answer align(const Rules& rules, const Sequence& query, const Sequence& target, int reach) {
  if (rules.kind == Kind::hamming) return align_without_gaps(rules, query, target);
  Answer answer = Table(rules, query, target, reach).walk_back();
  if (rules.kind == Kind::edit && rules.free_target.end) prefer_mismatches(rules, query, target, answer);
  return answer;
}

std::optional<int> earnings(const Rules& rules, const Sequence& query, const Sequence& target, const Answer& answer) {
  const auto m = static_cast<int>(query.size());
  const auto n = static_cast<int>(target.size());
  int i = answer.query_start;
  int j = answer.target_start;
  if (i < 0 || j < 0 || !has_allowed_ends(rules, m, n, answer)) return std::nullopt;
  int total = 0;
  int gap = 0;
  char previous = 0;
  for (const char column : answer.columns) {
    i += column == 'D' ? 0 : 1;
    j += column == 'I' ? 0 : 1;
    if (i > m || j > n) return std::nullopt;
    if (column == 'I' || column == 'D') {
      gap = column == previous ? gap + 1 : 1;
      total -= rules.gap_cost(gap) - (gap > 1 ? rules.gap_cost(gap - 1) : 0);
    } else if (rules.equal(query[i - 1], target[j - 1]) == (column == '=')) {
      total += rules.score(query[i - 1], target[j - 1]);
    } else {
      return std::nullopt;
    }
    previous = column;
  }
  if (i != answer.query_end || j != answer.target_end) return std::nullopt;
  return total;
}

}  // namespace oracle
