#include "core/engine/recorder.hpp"

#include <bit>
#include <numeric>

#include "core/output/columns.hpp"

namespace pairwave {
namespace {

constexpr int64_t kRatioScale = 1000;

int64_t key_of(const Fraction& ratio) { return ratio.top * kRatioScale / ratio.bottom; }

}  // namespace

Recorder::Recorder(const Job& job, const PartHead& head, OutputFile& file, int threads, const std::string& targets) {
  if (job.shard) {
    part_.emplace(make_byte_sink(file, threads), head);
    return;
  }
  sink_ = make_sink(format_named(head.format), head.assembly, file, threads, targets);
  sink_->write_header(head.header);
}

void Recorder::write(const Passage& passage, Summary& summary) {
  if (part_) {
    part_->write(passage.text.view(), passage.ends);
  } else {
    sink_->write(passage.text.view());
  }
  summary.rows += passage.rows;
  for (const auto& [key, count] : passage.counts) summary.distribution.counts[key] += count;
}

void Recorder::finish(const PartTail& tail) {
  if (part_) {
    part_->finish(tail);
  } else {
    sink_->finish();
  }
}

MainColumn MainColumn::of(const Job& job, const Scoring& scoring) {
  const bool square = format_of(job.output).has(FormatType::kSquare);
  const std::string column = value_column(job.output, scoring);
  if (square && column == "identity")
    return {{column, kRatioScale}, [](const Result& r) { return key_of(r.identity()); }};
  if (column == "distance") return {{column, 1}, [](const Result& r) { return r.distance(); }};
  if (column == "similarity") return {{column, kRatioScale}, [](const Result& r) { return key_of(r.similarity()); }};
  return {{"score", 1}, [](const Result& r) { return r.score_rounded_down(); }};
}

Fingerprint fingerprint_options(const Job& job, const Scoring& scoring) {
  Fingerprint print;
  const auto add = [&](auto... values) { (print.add(static_cast<int64_t>(values)), ...); };
  const Scheme& scheme = scoring.scheme;
  add(job.command, job.input.list.has_value(), scoring.alphabet.kind(), scoring.unit, scoring.identity,
      scoring.both_strands, scheme.mode, scheme.free_query, scheme.free_target, scheme.gap_open, scheme.gap_extend);
  for (int a = 0; a < scheme.symbols; ++a) {
    add(scheme.equal[a]);
    for (int b = 0; b < scheme.symbols; ++b) add(scheme.score[a][b]);
  }

  const RowOptions& rows = job.rows;
  for (const auto& bound :
       {rows.min_score, rows.min_similarity, rows.min_identity, rows.min_query_coverage, rows.min_target_coverage}) {
    const int64_t common = bound ? std::gcd(bound->top, bound->bottom) : 1;
    add(bound ? bound->top / common : 0, bound ? bound->bottom / common : 0);
  }
  add(rows.max_distance.value_or(-1), std::bit_cast<int64_t>(rows.max_evalue.value_or(-1)), rows.top.value_or(0),
      rows.top_by.value_or(Rank::score), rows.keep_ties, rows.keep_unmatched, job.output.align, job.output.header);
  print.add(format_of(job.output).name).add(job.output.value.value_or(""));
  for (const std::string& column : job.output.columns) print.add(column);
  return print;
}

}  // namespace pairwave
