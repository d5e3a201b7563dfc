#include "core/scoring/significance.hpp"

#include <strings.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "core/scoring/blast_parameters.hpp"

namespace pairwave {
namespace {

const MatrixStatistics* find_matrix_statistics(const ScoringSystem& system) {
  const bool identity = system.match == 2 * kIdentityMatrixMatch && system.mismatch == 2 * kIdentityMatrixMismatch;
  if (system.matrix.empty() && !identity) return nullptr;
  for (const MatrixStatistics& known : matrix_statistics()) {
    if (strcasecmp(std::string(known.matrix).c_str(), system.matrix.c_str()) == 0) return &known;
  }
  return nullptr;
}

/// Multiplying all scores and costs by one number changes no alignment, so the tables hold only the lowest terms.
int common_divisor(const ScoringSystem& system) { return std::gcd(system.match / 2, system.mismatch / 2); }

const RewardStatistics* find_reward_statistics(const ScoringSystem& system) {
  if (!system.matrix.empty() || system.match <= 0) return nullptr;
  const int halves = 2 * common_divisor(system);
  for (const RewardStatistics& known : reward_statistics()) {
    if (known.reward * halves == system.match && known.penalty * halves == system.mismatch) return &known;
  }
  return nullptr;
}

const DnaGapStatistics* find_gap_statistics(const RewardStatistics& known, const ScoringSystem& system) {
  const int halves = 2 * common_divisor(system);
  for (const DnaGapStatistics& gaps : known.gaps) {
    if (gaps.open * halves == system.gap_open && gaps.extend * halves == system.gap_extend) return &gaps;
  }
  const bool dear =
      system.gap_open >= known.ungapped.open * halves && system.gap_extend >= known.ungapped.extend * halves;
  return dear ? &known.ungapped : nullptr;
}

/// Adds "first/second" to a list. The second may end in a half.
void append_ratio(std::string& list, int first, double second) {
  if (!list.empty()) list += ", ";
  list += std::to_string(first) + '/' + std::to_string(static_cast<int>(second));
  if (second != std::floor(second)) list += ".5";
}

std::string protein_alternatives(const ScoringSystem& system) {
  std::string list;
  if (const MatrixStatistics* known = find_matrix_statistics(system)) {
    for (const ProteinGapStatistics& gaps : known->gaps) append_ratio(list, gaps.open, gaps.extend);
    const std::string scores = known->matrix.empty() ? "these scores" : std::string(known->matrix);
    return "with " + scores + ", `--gap-open`/`--gap-extend` must be one of " + list;
  }
  for (const MatrixStatistics& known : matrix_statistics()) {
    if (!known.matrix.empty()) list += (list.empty() ? "" : ", ") + std::string(known.matrix);
  }
  return "for proteins, `--matrix` must be one of " + list;
}

std::string dna_alternatives(const ScoringSystem& system) {
  std::string list;
  if (const RewardStatistics* known = find_reward_statistics(system)) {
    const int divisor = common_divisor(system);
    for (const DnaGapStatistics& gaps : known->gaps) append_ratio(list, gaps.open * divisor, gaps.extend * divisor);
    std::string dear;
    append_ratio(dear, known->ungapped.open * divisor, known->ungapped.extend * divisor);
    return "with these scores, `--gap-open`/`--gap-extend` must be one of " + list + ", or at least " + dear +
           " in both";
  }
  for (const RewardStatistics& known : reward_statistics()) append_ratio(list, known.reward, known.penalty);
  return "for DNA, `--match`/`--mismatch` must be one of " + list + ", or a multiple of one";
}

double at_least_one(int64_t count) { return static_cast<double>(std::max<int64_t>(count, 1)); }

/// The pairs of places left when the query and every target lose `loss` letters.
double shortened_space(double query, const Database& database, double loss) {
  return std::max(query - loss, 0.0) *
         std::max(at_least_one(database.letters) - at_least_one(database.sequences) * loss, 0.0);
}

/// What a sequence leaves for an alignment whose length is a normal variable.
struct AlignmentRoom {
  double fits = 1;  ///< The probability that the alignment is the shorter.
  double places;    ///< The expected number of places where it can start.

  AlignmentRoom(double mean_spare, double deviation) : places(mean_spare) {
    constexpr double kCertain = 9;  // From this many deviations on, the tail is lost in rounding.
    const double z = mean_spare / deviation;
    if (z > kCertain) return;
    fits = std::erfc(-z / std::numbers::sqrt2) / 2;
    const double density = std::exp(-z * z / 2) * (std::numbers::inv_sqrtpi / std::numbers::sqrt2);
    places = std::max(mean_spare * fits + deviation * density, 0.0);
  }
};

}  // namespace

Significance::Significance(double lambda, double k, int score_step, std::variant<ProteinEdges, DnaEdges> edges)
    : lambda_(lambda), k_(k), log_k_(std::log(k)), score_step_(score_step), edges_(edges) {}

std::optional<Significance> Significance::of(const ScoringSystem& system) {
  return system.dna ? of_dna(system) : of_protein(system);
}

std::optional<Significance> Significance::of_protein(const ScoringSystem& system) {
  const MatrixStatistics* known = find_matrix_statistics(system);
  if (known == nullptr) return std::nullopt;
  for (const ProteinGapStatistics& gaps : known->gaps) {
    if (2 * gaps.open != system.gap_open || 2 * gaps.extend != system.gap_extend) continue;
    // The intercepts are estimated from how far gaps move each slope, and from the cost of a gap of one letter.
    const auto line = [&](double slope, double ungapped_slope) {
      return Line{slope, 2 * (gaps.open + gaps.extend) * (ungapped_slope - slope)};
    };
    return Significance(gaps.lambda, gaps.k, 1,
                        ProteinEdges{line(gaps.a, known->ungapped_a), line(gaps.alpha, known->ungapped_alpha),
                                     line(gaps.sigma, known->ungapped_alpha)});
  }
  return std::nullopt;
}

std::optional<Significance> Significance::of_dna(const ScoringSystem& system) {
  const RewardStatistics* known = find_reward_statistics(system);
  const DnaGapStatistics* gaps = known != nullptr ? find_gap_statistics(*known, system) : nullptr;
  if (gaps == nullptr) return std::nullopt;
  const int divisor = common_divisor(system);
  const bool ungapped_multiple = divisor > 1 && gaps == &known->ungapped;
  return Significance(gaps->lambda / divisor, ungapped_multiple ? known->ungapped_k_of_multiples : gaps->k,
                      known->even_scores ? 2 : 1,
                      DnaEdges{{gaps->alpha / gaps->lambda, ungapped_multiple ? 0 : gaps->beta}});
}

std::string Significance::alternatives(const ScoringSystem& system) {
  return system.dna ? dna_alternatives(system) : protein_alternatives(system);
}

double Significance::evalue(double score, int query_length, int target_length, const Database& database) const {
  score = rounded(score);
  const double query = at_least_one(query_length);
  if (const auto* edges = std::get_if<DnaEdges>(&edges_)) {
    return chance_hits(score, shortened_space(query, database, shortening(*edges, query, database)));
  }
  // The database counts as so many targets like this one.
  const double target = at_least_one(target_length);
  const double space = pair_space(std::get<ProteinEdges>(edges_), score, query, target);
  return chance_hits(score, space / target * at_least_one(database.letters));
}

double Significance::bits(double score) const { return (lambda_ * std::floor(score) - log_k_) / std::numbers::ln2; }

double Significance::lowest_score(double max_evalue, int shortest_query, int longest_target,
                                  const Database& database) const {
  constexpr double kRoundingAllowance = 1 - 1e-6;
  constexpr int kBeyondAnyThreshold = 1 << 30;
  const double query = at_least_one(shortest_query);
  const auto may_pass = [&](int whole_score) {
    const double score = rounded(whole_score);
    const auto* protein = std::get_if<ProteinEdges>(&edges_);
    const double space = protein != nullptr ? least_space(*protein, score, query, at_least_one(longest_target)) *
                                                  at_least_one(database.letters)
                                            : least_space(std::get<DnaEdges>(edges_), query, database);
    return chance_hits(score, space * kRoundingAllowance) <= max_evalue;
  };
  // A score that fails for every pair proves that all lower ones do.
  int fails = -1;
  int passes = 64;
  for (; passes < kBeyondAnyThreshold && !may_pass(passes); passes *= 2) fails = passes;
  while (passes - fails > 1) {
    const int middle = std::midpoint(fails, passes);
    (may_pass(middle) ? passes : fails) = middle;
  }
  return passes;
}

double Significance::rounded(double score) const {
  return std::floor(std::max(score, 0.0) / score_step_) * score_step_;
}

double Significance::chance_hits(double score, double search_space) const {
  // The exponential goes in as two halves, because all of it can underflow where the E-value does not.
  const double half = std::exp(-lambda_ * score / 2);
  const double hits = k_ * search_space * half * half;
  return hits < std::numeric_limits<double>::min() ? 0 : hits;
}

/// The expected number of pairs of places where an alignment of this score can start. It grows with either length.
double Significance::pair_space(const ProteinEdges& edges, double score, double query, double target) const {
  const auto floored = [&](const Line& line) { return std::max(line.at(score), 2 * line.slope / lambda_); };
  const double deviation = std::sqrt(floored(edges.variance));
  const AlignmentRoom in_query(query - edges.length.at(score), deviation);
  const AlignmentRoom in_target(target - edges.length.at(score), deviation);
  return in_query.places * in_target.places + floored(edges.covariance) * in_query.fits * in_target.fits;
}

/// The greatest whole loss that is no longer than a chance alignment in the space which it leaves. That space must also
/// stay at least the greater of the query and the database, over K, which protects short sequences.
double Significance::shortening(const DnaEdges& edges, double query, const Database& database) const {
  const double letters = at_least_one(database.letters);
  const auto chance_length = [&](double space) { return edges.length.at(log_k_ + std::log(space)); };
  const double most = std::min({chance_length(query * letters), query, letters / at_least_one(database.sequences)});
  for (int loss = static_cast<int>(most); loss > 0; --loss) {
    const double space = shortened_space(query, database, loss);
    if (k_ * space >= std::max(query, letters) && loss <= chance_length(space)) return loss;
  }
  return 0;
}

/// A lower bound on pair_space() for each letter of the target. The least may lie at any length, so this bounds each
/// range of lengths by the space of its shortest over the letters of its longest.
double Significance::least_space(const ProteinEdges& edges, double score, double query, double longest_target) const {
  constexpr double kRangeRatio = 1.25;
  double least = std::numeric_limits<double>::max();
  for (double shortest = 1; shortest <= longest_target;) {
    const double longest = std::min(std::floor(shortest * kRangeRatio), longest_target);
    least = std::min(least, pair_space(edges, score, query, shortest) / longest);
    shortest = longest + 1;
  }
  return least;
}

/// A lower bound on the search space of this query and all longer ones. A whole loss makes the space dip at each step,
/// but with a fractional loss it would only grow, and that loss is under one letter more.
double Significance::least_space(const DnaEdges& edges, double query, const Database& database) const {
  const double letters = at_least_one(database.letters);
  const double protected_space = std::min(query * letters, std::max(query, letters) / k_);
  return std::max(shortened_space(query, database, shortening(edges, query, database) + 1), protected_space);
}

}  // namespace pairwave
