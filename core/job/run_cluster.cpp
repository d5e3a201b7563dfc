#include "core/filters/orientation.hpp"
#include "core/job/annotations.hpp"
#include "core/job/job_run.hpp"
#include "core/job/samples.hpp"
#include "core/output/spelling.hpp"

namespace pairwave {
namespace {

/// One file at a time, so that thousands of them take no more memory than one.
void read_files(JobRun& run, cluster::Collection& collection, Samples& samples) {
  for (size_t file = 0; file < run.inputs().files().size(); ++file) {
    Input& input = run.inputs().start(file, run.scoring(), true, run.context());
    samples.begin_file(run.job().input.files[file]);
    uint64_t place = 0;
    while (const Block block = input.next()) {
      collection.add(*block, samples.add(*block), place);
      place += block->size();
    }
    input.close();
  }
}

void write_representatives(const Records& representatives, const Alphabet& alphabet, Sink& sink) {
  Text text;
  for (uint32_t k = 0; k < representatives.size(); ++k) {
    text << '>' << without_size(representatives.names[k]) << ";size=" << representatives.memberships[k].cluster_size
         << '\n';
    write_sequence(alphabet, representatives.sequences.symbols(k), representatives.length(k), text);
    write_when_full(text << '\n', sink);
  }
  sink.write(text.view());
}

void write_to(std::optional<OutputFile>& file, ThreadPool& pool, const std::function<void(Sink&)>& write) {
  if (!file) return;
  const std::unique_ptr<Sink> sink = make_file_sink(*file, pool);
  write(*sink);
  sink->finish();
}

}  // namespace

Summary run_cluster(JobRun& run) {
  const Job& job = run.job();
  const Hooks& hooks = run.hooks();
  const Scoring& scoring = run.scoring();
  run.context().prepare_for({scoring.scheme});  // A GPU that was asked for starts while the files are read.
  cluster::Collection collection(scoring, run.format().writes_headers());
  Samples samples(job.cluster.counts.has_value(), hooks.warn);
  read_files(run, collection, samples);
  run.examine_orientation(
      [&](const ForEach& for_each) { return Orientation(collection.sequences().sequences, for_each).is_mixed(); });

  const auto show = [&](uint64_t pairs, double share) {
    if (hooks.progress) hooks.progress({pairs, share});
  };
  cluster::Comparer comparer(run.context(), scoring, collection, run.request(), show);
  const cluster::Clusters clusters = find_clusters(comparer, job.cluster.method.value_or(ClusterMethod::greedy),
                                                   job.cluster.order.value_or(ClusterOrder::abundance));

  Destination& destination = run.start_output();
  const std::optional<Detail> detail =
      run.format().writes_scores() ? std::optional(run.format().detail()) : std::nullopt;
  describe_records(comparer, clusters, detail, [&](const Results& results) { destination.record(results); });
  destination.record_clusters(clusters.representatives);
  write_to(run.outputs().representatives(), run.context().pool(),
           [&](Sink& sink) { write_representatives(clusters.representatives, scoring.alphabet, sink); });
  write_to(run.outputs().counts(), run.context().pool(),
           [&](Sink& sink) { samples.write_counts(collection, clusters, sink); });
  return run.finish(comparer.figures(), 0, clusters.representatives.size());
}

}  // namespace pairwave
