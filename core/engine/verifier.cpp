#include "core/engine/verifier.hpp"

#include <tbb/parallel_for_each.h>

#include "core/input/encoder.hpp"
#include "kernels/scalar.hpp"

namespace pairwave {
namespace {

Records copy_of(const Records& records, uint32_t index, const Scoring& scoring) {
  Records copy{.residues = records.residues};
  const size_t bytes = records.length(index) * scoring.alphabet.symbol_bytes();
  copy.names.add(records.names[index]);
  copy.sequences.add({records.sequences.symbols(index), bytes}, records.length(index));
  if (scoring.both_strands) add_reverse_complement(copy.sequences, copy.reversed);
  return copy;
}

auto facts_of(const Alignment& a) {
  return std::tuple(a.query_start, a.query_end, a.target_start, a.target_end, a.matches, a.mismatches, a.gap_opens,
                    a.gap_columns);
}

}  // namespace

template <class Count, class Take>
void Verifier::draw(const Batch& batch, Reservoir& reservoir, Count count_of, Take take) {
  std::uniform_real_distribution<double> uniform;
  const auto bar = [&] { return reservoir.size() < size_ ? 1 : reservoir.rbegin()->first; };
  // Only a pair that draws a number below the bar matters, and the distance to the next such pair is geometric.
  const auto skip = [&] { return bar() >= 1 ? 0 : std::floor(std::log1p(-uniform(random_)) / std::log1p(-bar())); };
  double place = skip();
  for (const QuerySlot& slot : batch.in_hand()) {
    const auto count = static_cast<double>(count_of(slot));
    while (place < count) {
      if (auto taken = take(slot, static_cast<uint32_t>(place)))
        reservoir.emplace(bar() * uniform(random_), std::move(taken));
      if (reservoir.size() > size_) reservoir.erase(std::prev(reservoir.end()));
      place += 1 + skip();
    }
    place -= count;
  }
}

void Verifier::sample(const Batch& batch) {
  const auto rows = [&](const QuerySlot& slot) { return batch.rows_of(slot).size(); };
  draw(batch, written_, rows,
       [&](const QuerySlot& slot, uint32_t place) { return claim(batch, slot, batch.rows_of(slot)[place], true); });

  const auto pairs_if_any_rejected = [&](const QuerySlot& slot) {
    return rows(slot) < batch.target_count(slot.query) ? batch.target_count(slot.query) : 0;
  };
  draw(batch, rejected_, pairs_if_any_rejected, [&](const QuerySlot& slot, uint32_t place) {
    const uint32_t target = batch.target_at(slot, place);
    const bool written = std::ranges::count(batch.rows_of(slot), target, &Row::target) > 0;
    return written ? nullptr : claim(batch, slot, {slot.query, target}, false);
  });
}

std::unique_ptr<Verifier::Claim> Verifier::claim(const Batch& batch, const QuerySlot& slot, const Row& row,
                                                 bool written) const {
  const Findings& findings = batch.findings;
  auto claim = std::make_unique<Claim>(Claim{.query = copy_of(*findings.queries, row.query, *findings.scoring),
                                             .target = copy_of(*findings.targets, row.target, *findings.scoring),
                                             .row = {0, 0, row.score, 0, row.reverse},
                                             .written = written});
  claim->findings = {findings.scoring, &claim->query, &claim->target, findings.whole_target_file, findings.traced};
  if (written && findings.traced) {
    const Result result(findings, row);
    claim->findings.alignments.list.push_back(result.alignment());
    claim->findings.alignments.list[0].first_run = 0;
    if (criteria_.need() == Need::cigar)
      claim->findings.alignments.runs.assign(result.cigar().begin(), result.cigar().end());
  }
  if (const std::span<const Row> rows = batch.rows_of(slot); criteria_.top() > 0 && rows.size() >= criteria_.top()) {
    claim->last_rank = criteria_.rank({findings, rows.back()});
    claim->wins_tie = criteria_.keeps_ties() || row.target < rows.back().target;
  }
  return claim;
}

/// What the scalar code finds instead, or nothing if it agrees.
std::string Verifier::dispute(const Claim& claim) const {
  const Scoring& scoring = *claim.findings.scoring;
  const Selection selection = criteria_.selection();
  const int m = claim.query.length(0);
  const int n = claim.target.length(0);
  scalar::Answer answer{.score = kRejected};
  Row row = {};
  for (uint32_t strand = 0; strand < scoring.strands(); ++strand) {
    const Pair pair = {claim.query.strand(strand == 1).symbols(0), claim.target.sequences.symbols(0), m, n, kRejected};
    scalar::Answer found = scalar::compare(scoring.scheme, pair, selection, claim.findings.traced);
    if (found.score <= answer.score) continue;
    answer = std::move(found);
    row = {0, 0, answer.score, 0, strand};
  }
  if (claim.written && (row.score != claim.row.score || row.reverse != claim.row.reverse)) return "another score";
  // The pair is too large for a plain traceback, and its score is all that can be checked.
  if (claim.findings.traced && !answer.alignment) return "";
  if (claim.written && answer.alignment) {
    const Alignments& claimed = claim.findings.alignments;
    const bool same_cigar = criteria_.need() != Need::cigar || std::ranges::equal(claimed.runs, answer.cigar);
    if (!same_cigar || facts_of(claimed.list[0]) != facts_of(*answer.alignment)) return "another alignment";
  }

  Findings findings = claim.findings;
  if (answer.alignment) findings.alignments.list = {*answer.alignment};
  const bool passes = selection.keeps_score(m, n, row.score) && criteria_.sift_by_score(findings, {&row, 1}) > 0 &&
                      criteria_.sift_by_alignment(findings, {&row, 1}) > 0;
  if (claim.written) return passes ? "" : "that it misses the thresholds";
  if (!passes) return "";
  const Fraction rank = criteria_.rank({findings, row});
  const bool outranked = claim.last_rank && (claim.wins_tie ? rank < *claim.last_rank : !(*claim.last_rank < rank));
  return outranked ? "" : "that it should have been written";
}

uint64_t Verifier::check() {
  std::vector<const Claim*> claims;
  const size_t rejected = std::min(rejected_.size(), size_ - std::min(written_.size(), divide_up<size_t>(size_, 2)));
  for (const auto& [reservoir, total] : {std::pair(&rejected_, rejected), std::pair(&written_, size_)}) {
    for (auto next = reservoir->begin(); next != reservoir->end() && claims.size() < total; ++next) {
      claims.push_back(next->second.get());
    }
  }
  tbb::parallel_for_each(claims, [&](const Claim* claim) {
    const std::string finding = dispute(*claim);
    if (finding.empty()) return;
    throw DeviceError("--verify failed for query " + quote(claim->query.names[0]) + " and target " +
                      quote(claim->target.names[0]) + ": the scalar code finds " + finding +
                      "; run pairwave doctor, and try another device");
  });
  return claims.size();
}

}  // namespace pairwave
