#include "core/options/options.hpp"
#include "core/output/file_names.hpp"
#include "core/report/outputs.hpp"
#include "core/report/overwriting.hpp"
#include "core/shards/part_file.hpp"
#include "core/system/resources.hpp"

namespace pairwave {
namespace {

using Parts = std::vector<std::unique_ptr<PartReader>>;

[[noreturn]] void refuse_foreign(const PartReader& a, const PartReader& b) {
  throw InputError(a.name() + " and " + b.name() + " are parts of different jobs: the input or the options differ");
}

void require_same_options(const PartReader& a, const PartReader& b) {
  if (a.head().release != b.head().release) {
    throw InputError(a.name() + " and " + b.name() + " were written by different releases; run all shards with one");
  }
  // Release 0.1 recorded no options, and its parts mix with those of 0.2.
  if (a.head().options.empty() || b.head().options.empty()) return;
  OptionValues differing;
  std::ranges::set_symmetric_difference(a.head().options, b.head().options, std::inserter(differing, differing.end()));
  if (differing.empty()) return;
  throw InputError(a.name() + " and " + b.name() + " are parts of different jobs: they differ in " +
                   quote("--" + differing.begin()->first));
}

Parts open_in_order(const std::vector<std::string>& paths, std::string& header) {
  Parts parts;
  for (const std::string& path : paths) {
    PartReader& part = *parts.emplace_back(std::make_unique<PartReader>(open_bytes(path)));
    const PartHead& head = part.head();
    require_same_options(*parts[0], part);
    const PartHead& first = parts[0]->head();
    if (head.job != first.job || head.shard.count != first.shard.count) refuse_foreign(*parts[0], part);
    if (std::string own = part.take_header(); head.shard.index == 0) header = std::move(own);
  }
  std::ranges::stable_sort(parts, {}, [](const auto& part) { return part->head().shard.index; });

  const uint32_t count = parts[0]->head().shard.count;
  const auto part = [&](size_t index) { return "part " + std::to_string(index + 1) + '/' + std::to_string(count); };
  for (size_t k = 0; k < std::max<size_t>(count, parts.size()); ++k) {
    if (k == parts.size() || parts[k]->head().shard.index > k) throw InputError(part(k) + " is missing");
    if (parts[k]->head().shard.index < k) {
      throw InputError(parts[k - 1]->name() + " and " + parts[k]->name() + " are both " + part(k - 1));
    }
  }
  return parts;
}

/// Queries were dealt to the shards in turn. Returns how many there were.
uint64_t interleave(const Parts& parts, Sink& sink) {
  for (uint64_t queries = 0;; ++queries) {
    const std::optional<std::string_view> text = parts[queries % parts.size()]->next();
    if (!text) return queries;
    sink.write(*text);
  }
}

Summary sum_up(const Parts& parts, uint64_t queries) {
  for (const auto& part : parts) {
    if (part->next()) refuse_foreign(*parts[queries % parts.size()], *part);
    if (part->tail().input != parts[0]->tail().input || part->tail().queries != queries)
      refuse_foreign(*parts[0], *part);
  }
  Summary summary = parts[0]->tail().summary;
  for (const auto& part : std::span(parts).subspan(1)) summary.add(part->tail().summary);
  return summary;
}

/// Without --shard, the output's name would have chosen the format.
void check_name(const std::string& output, const FormatType& format, const Warn& warn) {
  if (!misleads(output, format)) return;
  const std::string message = "the parts hold " + std::string(format.name) + ", which does not suit the name " +
                              quote(output) + "; the format is chosen with `-f`, beside `--shard`";
  // Any other format was chosen on purpose.
  if (format.name == "tsv" || format.has(FormatType::kBam) || extension_of(output) == ".bam") throw UsageError(message);
  warn(without_marks(message));
}

}  // namespace

Summary merge(const MergeJob& job, const Warn& warn) {
  if (job.parts.empty()) throw UsageError("merge needs the part files that `--shard` wrote");
  check_options({.reports = job.reports});
  check_outputs({.input = {.files = job.parts}, .output = {.path = job.output}, .reports = job.reports});
  Outputs outputs(job.output, job.reports);
  std::string header;
  const Parts parts = open_in_order(job.parts, header);
  const PartHead& head = parts[0]->head();
  const FormatType& format = format_named(head.format);
  check_name(job.output, format, warn);
  if (format.has(FormatType::kBam)) outputs.require_no_terminal("BAM");

  ThreadPool pool(Resources::of({.threads = job.threads}).threads);
  const std::unique_ptr<Sink> sink = format.assemble(outputs.results(), pool, head.last_step);
  sink->write_header(header);
  Summary summary = sum_up(parts, interleave(parts, *sink));
  sink->finish();
  outputs.commit(summary);
  return summary;
}

}  // namespace pairwave
