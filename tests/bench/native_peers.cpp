// Loops over a job's pairs with edlib, ksw2, parasail and WFA2, so that no Python call stands between two pairs.
// peers.py loads this library and times each call.
#include <dlfcn.h>
#include <edlib.h>
#include <ksw2.h>
#include <malloc.h>
#include <parasail.h>

#include <algorithm>
#include <array>
#include <bindings/cpp/WFAligner.hpp>
#include <cstdint>
#include <cstdlib>
#include <string>

/// Mirrors `NativePairs` in peers.py.
struct Pairs {
  const char* const* queries;
  const int* query_lengths;
  int query_count;
  const char* const* targets;
  const int* target_lengths;
  int target_count;
  bool crossed;  ///< Each query with each target; otherwise query i with target i.
};

namespace {

constexpr int32_t kNoResult = INT32_MIN;

struct Sequence {
  const char* letters;
  int length;
};

/// `compare` gets the query, the target and whether the query differs from that of the call before.
template <class Compare>
void for_each_pair(const Pairs& pairs, int32_t* results, Compare compare) {
  for (int q = 0; q < pairs.query_count; ++q) {
    const Sequence query{pairs.queries[q], pairs.query_lengths[q]};
    const int first = pairs.crossed ? 0 : q;
    const int end = pairs.crossed ? pairs.target_count : q + 1;
    for (int t = first; t < end; ++t) {
      *results++ = compare(query, Sequence{pairs.targets[t], pairs.target_lengths[t]}, t == first);
    }
  }
}

template <class Function>
Function* find_function(const std::string& name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name.c_str()));
}

/// One parasail routine at one cell width.
class ParasailRoutine {
 public:
  ParasailRoutine(const std::string& family, const std::string& width, const parasail_matrix_t* matrix)
      : matrix_(matrix) {
    const std::string name = "parasail_" + family + '_' + width;
    if (family.ends_with("_profile")) {
      with_profile_ = find_function<parasail_pfunction_t>(name);
      create_profile_ = find_function<parasail_pcreator_t>("parasail_profile_create_" + width);
    } else {
      plain_ = find_function<parasail_function_t>(name);
    }
  }
  ParasailRoutine(const ParasailRoutine&) = delete;
  ~ParasailRoutine() { forget_query(); }

  void forget_query() {
    if (profile_) parasail_profile_free(profile_);
    profile_ = nullptr;
  }

  parasail_result_t* align(Sequence query, Sequence target, int open, int extend) {
    if (plain_) return plain_(query.letters, query.length, target.letters, target.length, open, extend, matrix_);
    if (!with_profile_) return nullptr;
    if (!profile_) profile_ = create_profile_(query.letters, query.length, matrix_);
    return with_profile_(profile_, target.letters, target.length, open, extend);
  }

 private:
  const parasail_matrix_t* matrix_;
  parasail_function_t* plain_ = nullptr;
  parasail_pfunction_t* with_profile_ = nullptr;
  parasail_pcreator_t* create_profile_ = nullptr;
  parasail_profile_t* profile_ = nullptr;
};

void wfa2_penalties(wfa::WFAligner&& aligner, const Pairs& pairs, int32_t* penalties) {
  aligner.setHeuristicNone();
  for_each_pair(pairs, penalties, [&](Sequence query, Sequence target, bool) {
    const auto status = aligner.alignEnd2End(query.letters, query.length, target.letters, target.length);
    if (status != wfa::WFAligner::StatusSuccessful) return kNoResult;
    const int score = aligner.getAlignmentScore();
    return score == kNoResult ? kNoResult : std::abs(score);
  });
}

}  // namespace

extern "C" {

/// The peers allocate for every pair. Without this, they would also pay for page faults on every pair.
void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
}

/// k starts at the longer length over `k_divisor` and doubles until it suffices; 0 leaves the choice to edlib.
void run_edlib(const Pairs* pairs, int32_t* distances, bool align, int k_divisor) {
  for_each_pair(*pairs, distances, [&](Sequence query, Sequence target, bool) {
    for (int k = k_divisor ? std::max(query.length, target.length) / k_divisor + 1 : -1;; k *= 2) {
      const auto config = edlibNewAlignConfig(k, EDLIB_MODE_NW, align ? EDLIB_TASK_PATH : EDLIB_TASK_DISTANCE, {}, 0);
      const EdlibAlignResult result = edlibAlign(query.letters, query.length, target.letters, target.length, config);
      edlibFreeAlignResult(result);
      if (result.status != EDLIB_STATUS_OK) return kNoResult;
      if (result.editDistance >= 0) return result.editDistance;
    }
  });
}

/// `family` is a routine's name without its width. A pair that saturates is redone at the next width.
void run_parasail(const Pairs* pairs, int32_t* scores, bool align, const char* family, int first_width,
                  const parasail_matrix_t* matrix, int open, int extend) {
  std::array<ParasailRoutine, 3> widths{{{family, "8", matrix}, {family, "16", matrix}, {family, "32", matrix}}};
  for_each_pair(*pairs, scores, [&](Sequence query, Sequence target, bool new_query) {
    if (new_query) std::ranges::for_each(widths, &ParasailRoutine::forget_query);
    for (size_t width = first_width / 16; width < widths.size(); ++width) {
      parasail_result_t* result = widths[width].align(query, target, open, extend);
      if (!result) break;
      const bool saturated = parasail_result_is_saturated(result);
      const int score = parasail_result_get_score(result);
      if (align && !saturated) {
        parasail_cigar_free(
            parasail_result_get_cigar(result, query.letters, query.length, target.letters, target.length, matrix));
      }
      parasail_result_free(result);
      if (!saturated) return score;
    }
    return kNoResult;
  });
}

void run_wfa2_edit(const Pairs* pairs, int32_t* distances, bool align, int memory_model) {
  const auto scope = align ? wfa::WFAligner::Alignment : wfa::WFAligner::Score;
  wfa2_penalties(wfa::WFAlignerEdit(scope, wfa::WFAligner::MemoryModel(memory_model)), *pairs, distances);
}

void run_wfa2_affine(const Pairs* pairs, int32_t* penalties, bool align, int memory_model, int mismatch, int open,
                     int extend) {
  const auto scope = align ? wfa::WFAligner::Alignment : wfa::WFAligner::Score;
  wfa2_penalties(wfa::WFAlignerGapAffine(mismatch, open, extend, scope, wfa::WFAligner::MemoryModel(memory_model)),
                 *pairs, penalties);
}

void run_wfa2_two_gap_costs(const Pairs* pairs, int32_t* penalties, bool align, int memory_model, int mismatch,
                            int open, int extend, int second_open, int second_extend) {
  const auto scope = align ? wfa::WFAligner::Alignment : wfa::WFAligner::Score;
  wfa2_penalties(wfa::WFAlignerGapAffine2Pieces(mismatch, open, extend, second_open, second_extend, scope,
                                                wfa::WFAligner::MemoryModel(memory_model)),
                 *pairs, penalties);
}

// Debian's build of ksw2's allocator cannot go into a shared object. Without a pool, this is all that it does.
// The brackets keep ksw2.h's macros away.
void*(kmalloc)(void*, size_t size) { return std::malloc(size); }
void*(kcalloc)(void*, size_t count, size_t size) { return std::calloc(count, size); }
void*(krealloc)(void*, void* block, size_t size) { return std::realloc(block, size); }
void(kfree)(void*, void* block) { std::free(block); }

/// The letters are numbered from 0. ksw2 cannot tell whether its band holds the optimum. So it first gets one that is
/// `slack` wider than the lengths differ, and then the band outside which no path can beat that score.
void run_ksw2(const Pairs* pairs, int32_t* scores, bool align, int slack, int letters, const int8_t* matrix, int open,
              int extend, int second_open, int second_extend) {
  const auto codes = [](Sequence sequence) { return reinterpret_cast<const uint8_t*>(sequence.letters); };
  ksw_extz_t result{};
  for_each_pair(*pairs, scores, [&](Sequence query, Sequence target, bool) {
    const auto score_in = [&](int band, bool trace) {
      // APPROX_MAX only gives up the best score of an extension; that of the last cell stays exact.
      ksw_extd2_sse(nullptr, query.length, codes(query), target.length, codes(target), letters, matrix, open, extend,
                    second_open, second_extend, band, -1, 0, KSW_EZ_APPROX_MAX | (trace ? 0 : KSW_EZ_SCORE_ONLY),
                    &result);
      return result.score;
    };
    const int guess = score_in(slack + std::abs(query.length - target.length), false);
    const int diagonal_steps =
        (guess + (query.length + target.length) * second_extend) / (matrix[0] + 2 * second_extend);
    // In a band of a single diagonal, ksw2 finds no path.
    return score_in(std::max(query.length, target.length) - diagonal_steps + 1, align);
  });
  std::free(result.cigar);
}
}
