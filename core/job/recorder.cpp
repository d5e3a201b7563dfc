#include "core/job/recorder.hpp"

#include "core/options/commands.hpp"
#include "core/output/columns.hpp"

namespace pairwave {
namespace {

constexpr int64_t kRatioScale = 1000;

int64_t key_of(const Fraction& ratio) { return ratio.top * kRatioScale / ratio.bottom; }

/// The column whose distribution a run reports.
struct MainColumn {
  Distribution empty;
  int64_t (*key)(const Result&);
};

MainColumn main_column(const Job& job, const Scoring& scoring) {
  const bool square = format_of(job.output).has(FormatType::kSquare);
  std::string column(type_of(job.command).defaults.main_column);
  if (column.empty()) column = job.output.value.value_or(scoring.scheme.unit_costs() ? "similarity" : "score");
  if (column == "cluster_size") return {{column, 1}, nullptr};  // It counts clusters, not rows.
  if (square && column == "identity")
    return {{column, kRatioScale}, [](const Result& r) { return key_of(r.identity()); }};
  if (column == "distance" && scoring.scheme.unit_costs())
    return {{column, 1}, [](const Result& r) { return r.distance(); }};
  if (column == "similarity") return {{column, kRatioScale}, [](const Result& r) { return key_of(r.similarity()); }};
  return {{"score", 1}, [](const Result& r) { return r.score_rounded_down(); }};
}

Rendering rendering_of(const Job& job, const Scoring& scoring) {
  const FormatType& type = format_of(job.output);
  const bool square = type.has(FormatType::kSquare);
  const bool loses_no_read = type.has(FormatType::kReads) && !type_of(job.command).has(kOneSet);
  return {.keep_unmatched = job.rows.keep_unmatched || square || loses_no_read,
          .square = square,
          .mark_queries = job.shard.has_value(),
          .key = job.shard || job.reports.multiqc ? main_column(job, scoring).key : nullptr};
}

}  // namespace

Recorder::Recorder(const Job& job, const Scoring& scoring, Format& format, const Records* targets,
                   const std::optional<PartHead>& head, OutputFile& file, ThreadPool& pool)
    : format_(format),
      distribution_(main_column(job, scoring).empty),
      renderer_(format, rendering_of(job, scoring), pool.size()) {
  if (head) {
    part_.emplace(make_file_sink(file, pool), *head, header(targets).view());
    return;
  }
  const FormatType& type = format_of(job.output);
  header_last_ = format.is_final() && format.last_step().kind == LastStep::Kind::gather_references;
  sink_ = format.is_final()
              ? make_file_sink(file, pool, {.bgzf = type.has(FormatType::kBam), .header_last = header_last_})
              : type.assemble(file, pool, format.last_step());
  if (!header_last_) sink_->write_header(header(targets).view());
}

Text Recorder::header(const Records* targets) {
  Text text;
  format_.write_header(targets, text);
  return text;
}

void Recorder::record(const Results& results) {
  renderer_.render(results, [&](const Passage& passage) {
    if (part_) {
      part_->write(passage.text.view(), passage.ends);
    } else {
      sink_->write(passage.text.view());
    }
    rows_ += passage.rows;
    for (const auto& [key, count] : passage.counts) distribution_.counts[key] += count;
  });
}

void Recorder::record_clusters(const Records& representatives) {
  Text text;
  format_.write_clusters(representatives, text);
  sink_->write(text.view());
  for (const Membership& cluster : representatives.memberships)
    ++distribution_.counts[static_cast<int64_t>(cluster.cluster_size)];
}

void Recorder::finish(const PartTail& tail) {
  if (part_) return part_->finish(tail);
  format_.write_ending(*sink_);
  if (header_last_) sink_->write_header(header(nullptr).view());
  sink_->finish();
}

}  // namespace pairwave
