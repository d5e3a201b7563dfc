#include "tests/kernels/oracle.hpp"

#include <algorithm>
#include <climits>

namespace oracle {
namespace {

constexpr int kImpossible = INT_MIN + (1 << 24);

/// The best scores of two prefixes: with any last column, with a last I, and with a last D.
struct Cell {
  int best = kImpossible;
  int insertion = kImpossible;
  int deletion = kImpossible;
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
    cells_.reserve((m_ + 1) * width_);
    for (int i = 0; i <= m_; ++i) {
      for (int j = first(i); j <= last(i); ++j) cells_.push_back(compute(i, j));
      cells_.resize((i + 1) * width_);
    }
  }

  [[nodiscard]] Answer walk_back() const {
    auto [i, j] = best_end();
    Answer answer{.score = at(i, j).best, .query_end = i, .target_end = j};
    const int first_column_cost = rules_.open + rules_.extend;
    char gap = 0;
    while (gap != 0 || !starts(i, j) || at(i, j).best != 0) {
      const Cell here = at(i, j);
      if (gap == 0 && here.best == diagonal(i, j)) {
        answer.columns += rules_.equal(query_[--i], target_[--j]) ? '=' : 'X';
        continue;
      }
      if (gap == 0) gap = here.best == here.insertion ? 'I' : 'D';
      answer.columns += gap;
      const int inside = gap == 'I' ? here.insertion : here.deletion;
      --(gap == 'I' ? i : j);
      if (at(i, j).best - first_column_cost == inside) gap = 0;
    }
    std::reverse(answer.columns.begin(), answer.columns.end());
    answer.query_start = i;
    answer.target_start = j;
    return answer.columns.empty() ? Answer{.score = answer.score} : answer;
  }

 private:
  [[nodiscard]] int first(int i) const { return std::max(0, i - reach_); }
  [[nodiscard]] int last(int i) const { return std::min(n_, i + reach_); }
  [[nodiscard]] Cell at(int i, int j) const {
    return i < 0 || j < first(i) || j > last(i) ? Cell{} : cells_[i * width_ + j - first(i)];
  }

  [[nodiscard]] bool starts(int i, int j) const {
    return rules_.kind == Kind::local || (i == 0 && (j == 0 || rules_.free_target)) || (j == 0 && rules_.free_query);
  }

  [[nodiscard]] int diagonal(int i, int j) const {
    if (i == 0 || j == 0) return kImpossible;
    return at(i - 1, j - 1).best + rules_.score(query_[i - 1], target_[j - 1]);
  }

  [[nodiscard]] Cell compute(int i, int j) const {
    const Cell above = at(i - 1, j);
    const Cell left = at(i, j - 1);
    const int insertion = std::max(above.best - rules_.open, above.insertion) - rules_.extend;
    const int deletion = std::max(left.best - rules_.open, left.deletion) - rules_.extend;
    const int best = std::max(std::max(insertion, deletion), diagonal(i, j));
    return {starts(i, j) ? std::max(best, 0) : best, insertion, deletion};
  }

  /// An alignment may end where the mirrored one may start.
  [[nodiscard]] std::pair<int, int> best_end() const {
    std::pair end(m_, n_);
    int best = at(m_, n_).best;
    for (int i = 0; i <= m_; ++i) {
      const bool whole_row = rules_.kind == Kind::local || i == m_;
      for (int j = whole_row ? first(i) : n_; j <= last(i); ++j) {
        const int score = at(i, j).best;
        if (score < best || !starts(m_ - i, n_ - j)) continue;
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
  std::vector<Cell> cells_;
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
  const auto allowed = [&](int of_query, int of_target) {
    return (of_query == 0 && (of_target == 0 || rules.free_target)) || (of_target == 0 && rules.free_query);
  };
  if (answer.columns.empty()) return (m == 0 || rules.free_query) && (n == 0 || rules.free_target);
  return allowed(answer.query_start, answer.target_start) && allowed(m - answer.query_end, n - answer.target_end);
}

/// Tries each start, earliest first, from which the two sequences run side by side as far as the rules demand.
Answer align_without_gaps(const Rules& rules, const Sequence& query, const Sequence& target) {
  const auto m = static_cast<int>(query.size());
  const auto n = static_cast<int>(target.size());
  const int length = rules.free_query ? n : m;
  Answer best{.score = kNoAlignment};
  if (!rules.free_query && !rules.free_target && m != n) return best;
  for (int i = 0; i + length <= m; ++i) {
    for (int j = 0; j + length <= n; ++j) {
      Answer answer{0, i, i + length, j, j + length};
      for (int k = 0; k < length; ++k) answer.columns += rules.equal(query[i + k], target[j + k]) ? '=' : 'X';
      answer.score = -static_cast<int>(std::ranges::count(answer.columns, 'X'));
      if (answer.score > best.score) best = answer;
    }
  }
  return best;
}

}  // namespace

Answer align(const Rules& rules, const Sequence& query, const Sequence& target, int reach) {
  if (rules.kind == Kind::hamming) return align_without_gaps(rules, query, target);
  Answer answer = Table(rules, query, target, reach).walk_back();
  if (rules.kind == Kind::edit && rules.free_target) prefer_mismatches(rules, query, target, answer);
  return answer;
}

std::optional<int> earnings(const Rules& rules, const Sequence& query, const Sequence& target, const Answer& answer) {
  const auto m = static_cast<int>(query.size());
  const auto n = static_cast<int>(target.size());
  int i = answer.query_start;
  int j = answer.target_start;
  if (i < 0 || j < 0 || !has_allowed_ends(rules, m, n, answer)) return std::nullopt;
  int total = 0;
  char previous = 0;
  for (const char column : answer.columns) {
    i += column == 'D' ? 0 : 1;
    j += column == 'I' ? 0 : 1;
    if (i > m || j > n) return std::nullopt;
    if (column == 'I' || column == 'D') {
      total -= rules.extend + (column == previous ? 0 : rules.open);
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
