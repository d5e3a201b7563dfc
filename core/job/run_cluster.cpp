#include "core/cluster/split.hpp"
#include "core/filters/orientation.hpp"
#include "core/job/job_run.hpp"
#include "core/job/representatives.hpp"
#include "core/job/runners.hpp"
#include "core/job/sample_names.hpp"
#include "core/job/samples.hpp"
#include "core/output/file_names.hpp"

namespace pairwave {
namespace {

/// One file at a time, so that thousands of them take no more memory than one.
void read_files(JobRun& run, cluster::Collection& collection, Samples& samples) {
  const std::vector<std::string> names = sample_names(run.job().input.files);
  for (size_t file = 0; file < run.inputs().files().size(); ++file) {
    Input& input = run.inputs().start(file, run.scoring(), true, run.context());
    samples.begin_file(names[file]);
    uint64_t place = 0;
    while (const Block block = input.next()) {
      collection.add(*block, samples.add(*block), place);
      place += block->size();
    }
    if (place == 0) samples.end_empty_file();
    input.close();
  }
}

}  // namespace

Summary run_cluster(JobRun& run) {
  const Job& job = run.job();
  const Hooks& hooks = run.hooks();
  const Scoring& scoring = run.scoring();
  run.context().prepare_for({scoring.scheme});  // A GPU that was asked for starts while the files are read.
  cluster::Collection collection(scoring, run.format().writes_headers(), !run.settings().fields.columns.empty());
  Samples samples(job.cluster, run.settings().fields);
  read_files(run, collection, samples);
  run.examine_orientation(
      [&](const ForEach& for_each) { return Orientation(collection.sequences().sequences, for_each).is_mixed(); });

  const auto show = [&](uint64_t pairs, double share) {
    if (hooks.progress) hooks.progress({pairs, share});
  };
  cluster::Comparer comparer(run.context(), scoring, collection, run.request(), show);
  cluster::Clusters clusters = find_clusters(comparer, job.cluster.method.value_or(ClusterMethod::greedy),
                                             job.cluster.order.value_or(ClusterOrder::abundance));

  if (job.cluster.split) split(collection, *job.cluster.split, clusters, hooks.warn);
  clusters.renamed = give_distinct_ids(clusters.representatives);

  Destination& destination = run.start_output();
  const std::optional<Detail> detail =
      run.format().writes_scores() ? std::optional(run.format().detail()) : std::nullopt;
  describe_records(comparer, clusters, detail, [&](const Results& results) { destination.record(results); });
  destination.record_clusters(clusters.representatives);
  Outputs::fill(run.outputs().representatives(), run.context().pool(),
                [&](Sink& sink) { write_representatives(clusters.representatives, scoring.alphabet, sink); });
  Outputs::fill(run.outputs().counts(), run.context().pool(), [&](Sink& sink) {
    samples.write_counts(collection, clusters, dialect_for(*job.cluster.counts), sink);
  });
  return run.finish(comparer.figures(), 0, clusters.representatives.size());
}

}  // namespace pairwave
