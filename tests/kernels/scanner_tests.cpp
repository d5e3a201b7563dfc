// The kernels of a search. --gtest_filter='Scanners.*' is small enough for compute-sanitizer.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <numeric>
#include <random>
#include <set>

#include "kernels/cpu/sieve.hpp"
#include "kernels/cuda/gpu_backend.hpp"
#include "tests/kernels/contenders.hpp"
#include "tests/kernels/rules.hpp"

namespace pairwave::test::scanning {
namespace {

using Symbols = std::vector<uint8_t>;

/// The ends, from 1, at which the probe is within its edits.
std::vector<int> close_ends(const oracle::Rules& rules, const Probe& probe, std::span<const uint8_t> text) {
  std::vector<int> column(probe.symbols.size() + 1);
  std::iota(column.begin(), column.end(), 0);
  std::vector<int> ends;
  for (size_t j = 0; j < text.size(); ++j) {
    for (size_t i = 1, diagonal = 0; i < column.size(); ++i) {
      const int paired = static_cast<int>(diagonal) + (rules.equal(probe.symbols[i - 1], text[j]) ? 0 : 1);
      diagonal = std::exchange(column[i], std::min({paired, column[i] + 1, column[i - 1] + 1}));
    }
    if (column.back() <= probe.edits) ends.push_back(static_cast<int>(j) + 1);
  }
  return ends;
}

/// Probes that were cut from a text and changed, and windows of that text at odd places.
struct Scan {
  Scan(int letters, int longest) : text(6000) {
    std::mt19937 random(longest);
    for (uint8_t& symbol : text) symbol = random() % (random() % 50 == 0 ? letters : 4);
    for (Symbols& pattern : patterns) {
      const int length = longest - static_cast<int>(random() % 4);
      const uint8_t* start = &text[random() % (text.size() - length)];
      pattern.assign(start, start + length);
      const int edits = static_cast<int>(random() % (1 + length / 6));
      for (int k = 0; k < edits; ++k) pattern[random() % length] = random() % letters;
      if (edits > 0) pattern.erase(pattern.begin() + static_cast<int>(random() % length));
      probes.push_back({pattern, edits});
    }
  }

  Symbols text;
  std::vector<Symbols> patterns = std::vector<Symbols>(70);
  std::vector<Probe> probes;
  std::vector<Window> windows = {{0, 7}, {7, 0}, {9, 2500}, {2500, 33}, {2533, 3467}};
};

void check_scan(const Contender& contender, const oracle::Rules& rules, int longest) {
  SCOPED_TRACE(contender.name + ' ' + rules.name + ' ' + std::to_string(longest));
  const Scheme scheme = scheme_of(rules);
  const Scan scan(scheme.symbols, longest);
  const std::unique_ptr<Scanner> scanner = make_scanner(contender, scheme, scan.probes);
  Buffer<Mark> marks;
  ASSERT_TRUE(scanner->scan(scan.text.data(), scan.windows, SIZE_MAX, marks));
  std::set<std::tuple<size_t, size_t, int>> marked;
  for (const Mark& mark : marks) {
    for (int back = 0; back < Mark::kLetters; ++back) marked.emplace(mark.probe, mark.window, mark.end - back);
  }
  size_t close = 0;
  for (size_t p = 0; p < scan.probes.size(); ++p) {
    for (size_t w = 0; w < scan.windows.size(); ++w) {
      const std::span text(scan.text.data() + scan.windows[w].offset, scan.windows[w].length);
      for (const int end : close_ends(rules, scan.probes[p], text)) {
        ASSERT_TRUE(marked.contains({p, w, end})) << "probe " << p << ", window " << w << ", end " << end;
        ++close;
      }
    }
  }
  EXPECT_GT(close, 20U);
  EXPECT_LE(marks.size(), close + close / 4 + 8);
  Buffer<Mark> fewer;
  EXPECT_FALSE(scanner->scan(scan.text.data(), scan.windows, marks.size() / 2, fewer));
}

TEST(Scanners, MarkEveryCloseEndAndLittleElse) {
  hwy::SetSupportedTargetsForTest(0);
  for (const Contender& contender : all_contenders()) {
    if (contender.kind != Contender::Kind::cpu && !contender.is_free_gpu()) continue;
    for (const char* name : {"edit_free_target_primer", "edit_protein"}) {
      for (const int longest : {8, 15, 16, 31, 32, 63}) {
        if (contender.is_free_gpu() && longest > gpu::kLongestProbe) continue;
        check_scan(contender, *std::ranges::find(all_rules(), name, &oracle::Rules::name), longest);
      }
    }
  }
  close_devices();
  hwy::SetSupportedTargetsForTest(0);
}

void check_sieve(int bits, int length) {
  SCOPED_TRACE(std::to_string(length) + " letters of " + std::to_string(bits) + " bits");
  std::mt19937 random(length);
  std::array<uint8_t, kMaxSymbols> classes = {};
  for (size_t symbol = 0; symbol < classes.size(); ++symbol) classes[symbol] = 7 * symbol % (1U << bits);
  Symbols text(2500);
  for (uint8_t& symbol : text) symbol = random() % kMaxSymbols;
  const auto seed_at = [&](int start) {
    uint32_t key = 0;
    for (int k = start; k < start + length; ++k) key = key << bits | (k < std::ssize(text) ? classes[text[k]] : 0);
    return static_cast<uint64_t>(start) << 32 | key;
  };
  cpu::Sieve sieve(classes, bits, length, 8);
  const std::vector starts = {0, 1, 63, 64, 1023, 1024, 2480, 2499};
  for (const int start : starts) sieve.add(static_cast<uint32_t>(seed_at(start)));
  for (const int first : {0, 1, 1000}) {
    Buffer<uint64_t> seeds;
    sieve.sift(text, first, static_cast<int>(text.size()), seeds);
    for (const uint64_t seed : seeds) ASSERT_EQ(seed, seed_at(static_cast<int>(seed >> 32)));
    for (const int start : starts) EXPECT_EQ(std::ranges::count(seeds, seed_at(start)), start >= first ? 1 : 0);
    EXPECT_LT(seeds.size(), length * bits > 12 ? 20 : text.size() + 1);
  }
}

TEST(Sieves, PassEveryAddedKeyAndLittleElse) {
  hwy::SetSupportedTargetsForTest(0);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const int bits : {2, 5}) {
      for (int length = 1; length * bits <= cpu::Sieve::kKeyBits; ++length) check_sieve(bits, length);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace pairwave::test::scanning
