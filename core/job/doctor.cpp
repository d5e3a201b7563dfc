#include "core/job/doctor.hpp"

#include <numeric>
#include <random>

#include "core/job/advice.hpp"
#include "kernels/cpu/cpu_backend.hpp"
#include "kernels/scalar/scalar.hpp"

namespace pairwave {
namespace {

using MakeBackend = std::function<std::unique_ptr<Backend>(const Scheme&)>;

/// The scores of GATTACA with GCATGCT, by mode.
constexpr std::array kKnownScores = {4, -4, -6, 4, -4};

/// That pair, then relatives of many lengths: enough of them to reach the kernels for collections.
SequenceSet test_sequences() {
  constexpr int kRelatives = 70;
  SequenceSet set;
  set.add(std::array<uint8_t, 7>{2, 0, 3, 3, 0, 1, 0}, 7);
  set.add(std::array<uint8_t, 7>{2, 1, 0, 3, 2, 1, 3}, 7);
  std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test is the same on every machine.
  std::vector<uint8_t> symbols;
  for (int k = 0; k < kRelatives; ++k) {
    for (int added = 0; added <= k / 20; ++added) symbols.push_back(random() % Alphabet::kPlainBases);
    symbols[random() % symbols.size()] = random() % Alphabet::kDna.size();
    set.add(symbols, static_cast<int>(symbols.size()));
  }
  return set;
}

void test(Backend& backend, const Scheme& scheme, const SequenceSet& set) {
  const auto expect = [&](bool right, const std::string& what) {
    if (!right) throw DeviceError("it gave " + what + " in -m " + name_of(scheme.mode) + "; do not use this device");
  };
  const Selection everything(scheme, {});
  std::vector<uint32_t> queries(set.size());
  std::iota(queries.begin(), queries.end(), 0);
  Hits hits;
  backend.score({{&set, &set}, queries, 0, set.size(), Shape::later}, everything, SIZE_MAX, hits);
  size_t pairs = 0;
  for (uint32_t target = 0; target < set.size(); ++target) {
    for (uint32_t query = 0; query < target; ++query)
      pairs += scheme.can_align(set.length(query), set.length(target)) ? 1 : 0;
  }
  expect(hits.size() == pairs, "too few results");
  Hits listed = hits;
  backend.score({{&set, &set}, listed}, everything);

  std::vector<std::vector<Run>> cigars;
  for (size_t k = 0; k < hits.size(); ++k) {
    const auto [query, target, score] = hits[k];
    const Pair pair = {set.symbols(query), set.symbols(target), set.length(query), set.length(target), kRejected};
    scalar::Answer answer = scalar::compare(scheme, pair, everything, true);
    const int right = target == 1 ? kKnownScores.at(static_cast<size_t>(scheme.mode)) : answer.score;
    expect(score == right && listed[k].score == right, "a wrong score");
    cigars.push_back(std::move(answer.cigar));
  }
  Alignments alignments;
  backend.align({{&set, &set}, hits}, everything, true, alignments);
  for (size_t k = 0; k < hits.size(); ++k) {
    expect(std::ranges::equal(alignments.cigar(alignments.list[k]), cigars[k]), "a wrong alignment");
  }
}

void test_every_mode(const MakeBackend& make_backend) {
  const SequenceSet set = test_sequences();
  for (const Mode mode : {Mode::lcs, Mode::edit, Mode::global, Mode::local, Mode::hamming}) {
    const Scoring scoring({.mode = mode}, AlphabetKind::dna);
    test(*make_backend(scoring.scheme), scoring.scheme, set);
  }
}

bool report(std::ostream& out, const std::function<void()>& check) {
  out << std::flush;
  try {
    check();
    out << "ok\n";
    return true;
  } catch (const DeviceError& error) {
    out << "FAILED: " << without_marks(with_remedy(error)) << '\n';
    return false;
  }
}

}  // namespace

bool doctor(std::ostream& out) {
  const Resources resources = Resources::of({});
  out << "cpu: " << cpu::instruction_set() << ", " << resources.threads
      << (resources.threads == 1 ? " thread, " : " threads, ") << (resources.memory >> 20) << " MiB for batches: ";
  bool healthy = report(out, [&] {
    test_every_mode([&](const Scheme& scheme) { return cpu::make_backend(scheme, {}, resources.memory); });
  });

  int gpus = 0;
  try {
    gpus = gpu::count_devices();
  } catch (const DeviceError& error) {
    out << "gpu: " << (gpu_is_present() ? "FAILED: " : "none: ") << without_marks(with_remedy(error)) << '\n';
    return healthy && !gpu_is_present();
  }
  for (int number = 0; number < gpus; ++number) {
    out << "gpu:" << number << ": ";
    healthy &= report(out, [&] {
      out << gpu::name_of(number) << ", " << gpu::describe(number) << ": ";
      const std::unique_ptr<gpu::Device> device = gpu::open(number);
      if (const std::string advice = device->advice(); !advice.empty()) out << advice << ": " << std::flush;
      for (const bool block_per_pair : {false, true}) {
        test_every_mode([&](const Scheme& scheme) { return device->make_backend(scheme, {block_per_pair}); });
      }
    });
  }
  return healthy;
}

}  // namespace pairwave
