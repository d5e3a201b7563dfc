#include "kernels/cuda/walk_results.hpp"

namespace pairwave::gpu {

WalkResults WalkBuffers::begin(const Traces& traces, size_t pairs, size_t max_runs) {
  constexpr int kPoison = 0xff;
  return {.selection = *traces.selection,
          .alignments = stream_.filled(alignments_, pairs, kPoison),
          .runs = traces.runs != nullptr ? runs_.reserve(max_runs) : nullptr,
          .run_count = stream_.filled(run_count_, 1, 0)};
}

void WalkBuffers::download(std::span<Alignment> alignments, Buffer<Run>* runs) {
  stream_.download(alignments_.data(), alignments);
  const size_t first_run = runs != nullptr ? runs->size() : 0;
  for (Alignment& alignment : alignments) {
    if (alignment.run_count < 0) fail_incomplete();
    alignment.first_run += first_run;
  }
  if (runs == nullptr) return;
  runs->resize(first_run + stream_.fetch(run_count_.data()));
  stream_.download(runs_.data(), std::span(*runs).subspan(first_run));
}

}  // namespace pairwave::gpu
