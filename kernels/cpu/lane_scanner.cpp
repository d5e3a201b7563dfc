#include "kernels/cpu/lane_scanner.hpp"

#include <algorithm>
#include <bit>

#include "kernels/cpu/tuning.hpp"
#include "kernels/recurrence/moves.hpp"
#include "kernels/support/errors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/lane_scanner.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {
namespace {

#include "kernels/cpu/vectors-inl.h"
#include "kernels/recurrence/recurrences-inl.h"
// It builds on the recurrences.
#include "kernels/recurrence/sweep-inl.h"

/// Each step of a sweep waits for the one before it, so the vector units need a second sweep to work on.
constexpr int kSweeps = 2;

template <class T>
class LaneScanner final : public Scanner {
 public:
  LaneScanner(const Scheme& scheme, std::span<const Probe> probes, std::stop_token stop)
      : scheme_(scheme), table_(scheme, probes, kGroup), stop_(std::move(stop)) {}

  bool scan(const uint8_t* text, std::span<const Window> windows, size_t limit, Buffer<Mark>& marks) override {
    for (size_t group = 0; group < table_.groups; ++group) {
      throw_if_cancelled(stop_);
      if (!scan_group(group, text, windows, limit, marks)) return false;
    }
    return true;
  }

  [[nodiscard]] Activity activity() const override { return {{"probe-lanes"}}; }

 private:
  using Ops = BitOps<T>;
  using Word = typename Ops::Word;
  using Table = ProbeTable<T>;
  /// Before AVX-512, only signed lanes have a minimum and a comparison in every width.
  using Signed = hn::RebindToSigned<typename Ops::Tag>;
  static constexpr size_t kGroup = kSweeps * Ops::kLanes;

  HWY_NOINLINE bool scan_group(size_t group, const uint8_t* text, std::span<const Window> windows, size_t limit,
                               Buffer<Mark>& marks) const {
    const T* words = table_.words.data() + group * Table::kLines * kGroup;
    const auto line = [&](size_t number, int sweep) HWY_ATTR {
      return hn::LoadU(typename Ops::Tag(), words + number * kGroup + sweep * Ops::kLanes);
    };
    const typename Myers<Ops, 1>::Costs costs(scheme_);
    Sweep<Ops> fresh[kSweeps];
    for (int s = 0; s < kSweeps; ++s) {
      fresh[s].start(scheme_, [&](int lane) { return words[Table::kLengths * kGroup + s * Ops::kLanes + lane]; });
    }

    for (uint32_t window = 0; window < windows.size(); ++window) {
      const uint8_t* symbols = text + windows[window].offset;
      Sweep<Ops> sweeps[kSweeps] = {fresh[0], fresh[1]};
      for (int first = 0; first < windows[window].length; first += Mark::kLetters) {
        const int last = std::min(first + Mark::kLetters, windows[window].length);
        hn::Vec<Signed> least[kSweeps] = {hn::Set(Signed(), Ops::kBits), hn::Set(Signed(), Ops::kBits)};
        for (int k = first; k < last; ++k) {
          PAIRWAVE_UNROLL
          for (int s = 0; s < kSweeps; ++s) {
            sweeps[s].advance(costs, line(symbols[k], s));
            least[s] = hn::Min(least[s], hn::BitCast(Signed(), sweeps[s].distance));
          }
        }
        PAIRWAVE_UNROLL
        for (int s = 0; s < kSweeps; ++s) {
          const auto far = least[s] > hn::BitCast(Signed(), line(Table::kEdits, s));
          if (hn::AllTrue(Signed(), far)) continue;
          add_marks(hn::Not(far), {static_cast<uint32_t>(group * kGroup + s * Ops::kLanes), window, last}, marks);
          if (marks.size() > limit) return false;
        }
      }
    }
    return true;
  }

  HWY_NOINLINE static void add_marks(hn::Mask<Signed> close, Mark first, Buffer<Mark>& marks) {
    uint64_t lanes = 0;
    hn::StoreMaskBits(Signed(), close, reinterpret_cast<uint8_t*>(&lanes));
    for (; lanes != 0; lanes &= lanes - 1) {
      marks.push_back({first.probe + std::countr_zero(lanes), first.window, first.end});
    }
  }

  Scheme scheme_;
  Table table_;
  std::stop_token stop_;
};

}  // namespace

int bytes_per_pass() { return kSweeps * Vectors<uint8_t>::kLanes; }

std::unique_ptr<Scanner> make_lane_scanner(const Scheme& scheme, std::span<const Probe> probes, std::stop_token stop) {
  int longest = 0;
  for (const Probe& probe : probes) longest = std::max(longest, static_cast<int>(probe.symbols.size()));
  if (longest <= kProbeLengths[0]) return std::make_unique<LaneScanner<uint16_t>>(scheme, probes, std::move(stop));
  if (longest <= kProbeLengths[1]) return std::make_unique<LaneScanner<uint32_t>>(scheme, probes, std::move(stop));
  return std::make_unique<LaneScanner<uint64_t>>(scheme, probes, std::move(stop));
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(bytes_per_pass);
HWY_EXPORT(make_lane_scanner);

int probes_per_pass(int longest_probe) {
  return std::max(1, 8 * HWY_DYNAMIC_DISPATCH(bytes_per_pass)() / (longest_probe + 1));
}

std::unique_ptr<Scanner> make_scanner(const Scheme& scheme, std::span<const Probe> probes, std::stop_token stop) {
  return HWY_DYNAMIC_DISPATCH(make_lane_scanner)(scheme, probes, std::move(stop));
}

}  // namespace pairwave::cpu
#endif
