#include "kernels/cpu/tuning.hpp"
#include "kernels/cpu/vector_kernels.hpp"

namespace pairwave::cpu {

std::vector<uint32_t> PairTask::take_short_pairs(std::vector<uint32_t>& among) const {
  std::vector<uint32_t> taken;
  std::erase_if(among, [&](uint32_t index) {
    const int longer = greater(pairs[index].m, pairs[index].n);
    const bool fits = longer <= kMaxLaneLength && (scheme->unit_costs() || scheme->fits_16_bits(longer, longer));
    if (fits) taken.push_back(index);
    return fits;
  });
  return taken;
}

Run* PairTask::room_for_runs(const Pair& pair) const { return workspace->runs.get<Run>(Walk::max_runs(pair)); }

void PairTask::deliver(uint32_t index, Walk walk, const Run* walked) const {
  Alignment& alignment = alignments[index];
  alignment = walk.finish(*scheme, pairs[index], *selection);
  if (runs == nullptr || !alignment.selected) return;
  alignment.first_run = runs->size();
  runs->insert(runs->end(), walked, walked + alignment.run_count);
}

// Hamming distance has a backend of its own, and never comes here.
unsigned run_pair_task(const PairTask& task) {
  return task.scheme->unit_costs() ? run_pair_task_in_bits(task) : run_pair_task_in_cells(task);
}

}  // namespace pairwave::cpu
