#include "tests/kernels/workloads.hpp"

#include <algorithm>
#include <cstring>
#include <random>

namespace pairwave::test {
namespace {

using oracle::Rules;
using oracle::Sequence;

class Generator {
 public:
  explicit Generator(const Rules& rules)
      : symbols_(rules.equality.size()), gaps_(rules.kind != oracle::Kind::hamming) {}

  int below(int limit) { return static_cast<int>(random_() % limit); }

  /// DNA is mostly plain bases. Some tokens differ in their high bytes alone.
  uint32_t symbol() {
    if (symbols_ == 0) return below(3) == 0 ? below(1500) : below(3) + (below(3) << 16);
    const bool dna = symbols_ < 20;
    return dna && below(25) != 0 ? below(4) : random_() % symbols_;
  }

  Sequence fresh(int length) {
    Sequence sequence(length);
    std::ranges::generate(sequence, [&] { return symbol(); });
    return sequence;
  }

  /// A copy with about one edit in `spacing` letters. It has gaps only if the rules allow them.
  Sequence relative(const Sequence& parent, int spacing) {
    Sequence child;
    for (size_t k = 0; k < parent.size(); ++k) {
      const int edit = gaps_ ? below(4 * spacing) : 2 + below(2 * spacing);
      if (edit == 0) std::ranges::copy(fresh(1 + below(3)), std::back_inserter(child));
      if (edit == 1) {
        k += below(3);
      } else {
        child.push_back(edit == 2 || edit == 3 ? symbol() : parent[k]);
      }
    }
    return child;
  }

  Sequence relative_of_length(const Sequence& parent, int spacing, size_t length) {
    Sequence child = relative(parent, spacing);
    while (child.size() < length) child.push_back(symbol());
    child.resize(length);
    return child;
  }

  Sequence piece(const Sequence& parent, int length) {
    const auto start = parent.begin() + below(static_cast<int>(parent.size()) - length + 1);
    return {start, start + length};
  }

  Sequence repeat(int period, int length) {
    const Sequence unit = fresh(period);
    Sequence sequence(length);
    for (int k = 0; k < length; ++k) sequence[k] = unit[k % period];
    return sequence;
  }

 private:
  std::mt19937 random_{20};
  size_t symbols_;
  bool gaps_;
};

void append(SequenceSet& set, const Sequence& sequence, bool tokens) {
  std::vector<uint8_t> bytes(sequence.begin(), sequence.end());
  if (tokens && !sequence.empty()) {
    bytes.resize(sequence.size() * sizeof(uint32_t));
    std::memcpy(bytes.data(), sequence.data(), bytes.size());
  }
  set.add(bytes, static_cast<int>(sequence.size()));
}

/// Each caller's lambda has a type, and so a cache, of its own.
template <class Fill>
const Workload& cached(const Rules& rules, Fill fill) {
  static std::map<std::string, Workload> cache;
  const auto [place, is_new] = cache.try_emplace(rules.name, rules);
  if (is_new) {
    Generator generator(rules);
    fill(generator, place->second);
  }
  return place->second;
}

void add_thin_pairs(Generator& generator, Workload& workload, const Sequence& whole, int length) {
  workload.add_pair(whole, generator.relative(generator.piece(whole, length), 8));
  workload.add_pair(generator.relative(generator.piece(whole, length), 8), whole);
}

}  // namespace

uint32_t Workload::add(const Sequence& sequence) {
  append(set_, sequence, rules_->tokens());
  sequences_.push_back(sequence);
  originals_.push_back(set_.size() - 1);
  return set_.size() - 1;
}

void Workload::fill_with_copies(uint32_t first, uint32_t total) {
  for (uint32_t source = first; set_.size() < total; ++source) {
    const uint32_t copy = add(Sequence(sequences_[source]));
    originals_[copy] = originals_[source];
  }
}

void Workload::add_pair(const Sequence& query, const Sequence& target, int reach) {
  const uint32_t first = add(query);
  const uint32_t second = add(target);
  pairs_.push_back({first, second, answer(first, second, reach).score});
}

const oracle::Answer& Workload::answer(uint32_t query, uint32_t target, int reach) const {
  const auto [place, is_new] = answers_.try_emplace({originals_[query], originals_[target]});
  if (is_new) place->second = oracle::align(*rules_, sequences_[query], sequences_[target], reach);
  return place->second;
}

SequenceSet Workload::copy_of(std::span<const uint32_t> indices) const {
  SequenceSet copy;
  for (const uint32_t index : indices) append(copy, sequences_[index], rules_->tokens());
  return copy;
}

const Workload& families(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    std::vector<Sequence> parents;
    for (const int length : {0, 1, 3, 8, 12, 14, 16, 16, 20, 25, 31, 33, 34, 40, 64, 100}) {
      parents.push_back(generator.fresh(length));
    }
    for (uint32_t k = 0; k < kFamilyMembers; ++k) {
      const Sequence& parent = parents[generator.below(static_cast<int>(parents.size()))];
      workload.add(generator.relative(parent, 4 + generator.below(40)));
    }
    workload.hold();
  });
}

const Workload& few_and_many(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    for (const int length : {513, 70, 1040, 190}) workload.add(generator.fresh(length));
    for (uint32_t k = 0; k < kFirstCopy - kFewLong; ++k) {
      const Sequence parent = workload.sequence(k % kFewLong);
      const bool whole = k % 21 == 0;
      workload.add(generator.relative(whole ? parent : generator.piece(parent, generator.below(36)), 30));
    }
    workload.fill_with_copies(kFewLong, 550);
    workload.hold();
  });
}

const Workload& crowd(const Rules& rules, bool short_ones) {
  const auto fill = [](Generator& generator, Workload& workload, int length) {
    const Sequence parent = generator.fresh(length);
    for (int k = 0; k < 19; ++k) {
      const Sequence member = k % 5 == 4 ? generator.fresh(length - k % 4) : parent;
      workload.add(generator.relative(member, k % 2 == 0 ? length : 12));
    }
    workload.fill_with_copies(0, 760);
    // These would widen the band of all the others.
    for (const int stub : {1, 2, length / 4}) workload.add(generator.fresh(stub));
    workload.hold();
  };
  if (short_ones)
    return cached(rules, [&](Generator& generator, Workload& workload) { fill(generator, workload, 14); });
  return cached(rules, [&](Generator& generator, Workload& workload) { fill(generator, workload, 140); });
}

const Workload& genes(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    const Sequence gene = generator.fresh(700);
    for (const int length : {63, 130, 256, 257, 449, 700}) workload.add(generator.piece(gene, length));
    for (const int spacing : {5, 9, 30, 200}) workload.add(generator.relative(gene, spacing));
    for (const int length : {1, 40, 255, 500, 651}) workload.add(generator.relative(generator.piece(gene, length), 12));
    // The best path to one of these leaves the diagonal for a long gap. The others have many optimal paths, or poor
    // ones.
    Sequence spliced = gene;
    spliced.erase(spliced.begin() + 200, spliced.begin() + 290);
    for (const Sequence& odd : {spliced, generator.repeat(2, 333), generator.fresh(600)}) workload.add(odd);
    workload.fill_with_copies(kGeneQueries, kGeneQueries + 59);
    workload.hold();
  });
}

const Workload& giants_and_many(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    for (const int length : {12100, 12700}) workload.add(generator.fresh(length));
    workload.fill_with_copies(0, kFewLong);
    for (int k = 0; k < 9; ++k) {
      const int length = generator.below(90);
      workload.add(k % 3 == 0 ? generator.fresh(length)
                              : generator.relative(generator.piece(workload.sequence(k % 2), length), 20));
    }
    workload.fill_with_copies(kFewLong, 600);
    workload.hold();
  });
}

const Workload& read_in_genomes(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    const Sequence genome = generator.fresh(27001);
    workload.add(generator.relative(generator.piece(genome, 1100), 10));
    workload.add(genome);
    workload.add(generator.piece(genome, 8000));
    workload.fill_with_copies(1, 262);
    workload.hold();
  });
}

const Workload& detours(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    const Sequence gene = generator.fresh(260);
    for (int k = 0; k < int{kDetours}; ++k) {
      const int gap = k % 4 == 0 ? 16 : 1 + generator.below(15);
      const int near = k < 8 || k % 4 == 0 ? 2 : 4 * k - generator.below(20);
      const int far = near + 45;
      const Sequence extra = generator.fresh(gap);
      const bool gains_first = generator.below(2) == 0;
      Sequence variant = gene;
      variant.erase(variant.begin() + (gains_first ? far : near), variant.begin() + (gains_first ? far : near) + gap);
      variant.insert(variant.begin() + (gains_first ? near : far), extra.begin(), extra.end());
      workload.add(variant);
    }
    workload.add(gene);
    workload.fill_with_copies(kDetours, kDetours + 512);
    workload.hold();
  });
}

const Workload& long_genes(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    const Sequence gene = generator.fresh(901);
    for (const int spacing : {400, 300, 200, 100, 60, 8}) workload.add(generator.relative(gene, spacing));
    for (const int turn : {300, 601}) {
      Sequence rotated = gene;
      std::ranges::rotate(rotated, rotated.begin() + turn);
      workload.add(rotated);
    }
    for (const int length : {770, 513}) workload.add(generator.piece(gene, length));
    workload.add(generator.fresh(895));
    workload.fill_with_copies(0, 37 * kDistinctLongGenes);
    workload.hold();
  });
}

const Workload& near_twins(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    const Sequence parent = generator.fresh(389);
    for (const Sequence& sequence : {parent, generator.fresh(388), generator.fresh(385)}) workload.add(sequence);
    for (int k = 0; k < 12; ++k) {
      Sequence twin = parent;
      if (k % 2 == 1) {
        // The path takes a detour, on one side of the diagonal or the other, across the first strips.
        const int near = generator.below(3);
        const int far = 20 + generator.below(300);
        const Sequence extra = generator.fresh(1 + k / 8);
        twin.insert(twin.begin() + (k % 4 == 1 ? near : far), extra.begin(), extra.end());
        twin.erase(twin.begin() + (k % 4 == 1 ? far : near), twin.begin() + (k % 4 == 1 ? far : near) + 1 + k / 6);
      }
      workload.add(twin);
    }
    workload.hold();
  });
}

const Workload& aligned_genomes(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    const Sequence genome = generator.fresh(1101);
    for (int k = 0; k < 75; ++k) {
      const size_t length = k % 9 == 8 ? 255 + k % 2 : genome.size() - (k % 10 == 3 ? 77 : 0);
      workload.add(generator.relative_of_length(k % 7 == 6 ? generator.fresh(1101) : genome, 20 + 9 * k, length));
    }
    workload.hold();
  });
}

const Workload& one_of_each_size(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    for (const int length : {0, 1, 20, 70, 150, 600, 2100}) {
      const Sequence query = generator.fresh(length);
      workload.add_pair(query, generator.relative(query, 20), 100);
    }
  });
}

const Workload& repeats(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    for (int k = 0; k < 4000; ++k) {
      const int length = k % 40 == 0 ? 300 : 2 + generator.below(k % 2 == 0 ? 8 : 70);
      const Sequence whole = generator.repeat(1 + generator.below(3), length);
      const Sequence query = generator.relative(generator.piece(whole, generator.below(length + 1)), 10);
      workload.add_pair(query, generator.relative(generator.piece(whole, generator.below(length + 1)), 10));
    }
  });
}

const Workload& boundary_lengths(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    for (const int boundary : {1, 8, 16, 31, 32, 63, 64, 126, 128, 189, 192, 256, 504, 512, 1024, 2000, 2048, 4096}) {
      for (const int length : {boundary - 1, boundary, boundary + 1}) {
        const Sequence whole = generator.fresh(length);
        workload.add_pair(whole, generator.relative_of_length(whole, 30, length), length > 300 ? 90 : 300);
        add_thin_pairs(generator, workload, whole, std::min(length, 37));
        if (length <= 300 || length == 513) workload.add_pair(whole, generator.fresh(length + 1));
      }
    }
  });
}

const Workload& searches(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    for (int place = 1830; place < 1930; place += 9) {
      const Sequence primer = generator.fresh(24);
      const Sequence site = generator.relative(primer, 6);
      Sequence genome = generator.fresh(3900 + place % 8);
      std::ranges::copy(site, genome.begin() + place);
      std::ranges::copy(site, genome.end() - std::ssize(site));
      workload.add_pair(primer, genome);
      if (place % 4 == 0) workload.add_pair(genome, primer);
      std::ranges::copy(generator.fresh(40), genome.begin() + place);
      if (place % 4 == 1) workload.add_pair(primer, genome);
    }
  });
}

const Workload& shifted_reads(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    constexpr int kLength = 150;
    for (int k = 0; k < 4000; ++k) {
      // A stretch with long runs of one letter differs little from itself when it is shifted.
      Sequence read = generator.fresh(kLength);
      for (int at = 1; k % 2 == 0 && at < kLength; ++at) read[at] = generator.below(5) == 0 ? read[at] : read[at - 1];
      Sequence twin = read;
      const int span = 4 + generator.below(k % 2 == 0 ? 16 : 4);
      const auto start = twin.begin() + std::clamp(generator.below(kLength + 60) - 40, 0, kLength - span);
      const int shift = 1 + generator.below(2);
      std::rotate(start, start + (generator.below(2) == 0 ? shift : span - shift), start + span);
      for (int edits = generator.below(3); edits > 0; --edits) twin[generator.below(kLength)] = generator.symbol();
      workload.add_pair(read, twin, 12);
    }
  });
}

const Workload& long_near_twins(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    Sequence a = generator.fresh(2100);
    Sequence b = a;
    for (const int start : {300, 1000, 1700}) {
      // A repeat that is shifted by one letter needs an insertion and a deletion, in either order.
      const Sequence repeat = generator.repeat(2, 31);
      std::copy(repeat.begin(), repeat.end() - 1, a.begin() + start);
      std::copy(repeat.begin() + 1, repeat.end(), b.begin() + start);
    }
    workload.add_pair(a, b);
  });
}

const Workload& kilobase_pairs(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    const Sequence whole = generator.fresh(2300);
    workload.add_pair(whole, generator.fresh(2050));
    workload.add_pair(whole, whole, 20);
    workload.add_pair(whole, generator.relative(whole, 400), 60);
    workload.add_pair(generator.relative(whole, 7), whole, 200);
    // The ends lie on the main diagonal, but the path leaves any first band.
    Sequence detour = generator.relative(whole, 60);
    const Sequence extra = generator.fresh(150);
    detour.erase(detour.begin() + 1900, detour.begin() + 2050);
    detour.insert(detour.begin() + 200, extra.begin(), extra.end());
    workload.add_pair(whole, detour, 250);
    workload.add_pair(detour, whole, 250);
    add_thin_pairs(generator, workload, whole, 600);
  });
}

const Workload& genome_pairs(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    const Sequence genome = generator.fresh(10300);
    workload.add_pair(genome, genome, 20);
    workload.add_pair(generator.relative(genome, 20), genome, 150);
    Sequence detour = generator.relative(genome, 500);
    const Sequence extra = generator.fresh(500);
    detour.erase(detour.begin() + 5500, detour.begin() + 6000);
    detour.insert(detour.begin() + 4000, extra.begin(), extra.end());
    workload.add_pair(genome, detour, 600);
  });
}

const Workload& very_long_pairs(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    const Sequence shorter = generator.fresh(16390);
    workload.add_pair(shorter, generator.relative(shorter, 50), 110);
    const Sequence longer = generator.fresh(33100);
    workload.add_pair(generator.relative(longer, 300), longer, 70);
  });
}

const Workload& planted_reads(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    for (int start = 1830; start < 1925; start += 4) {
      Sequence genome = generator.fresh(3900);
      const Sequence site(genome.begin() + start, genome.begin() + start + 22);
      // A later copy ties, and must lose.
      if (start % 3 == 0) std::ranges::copy(site, genome.end() - std::ssize(site));
      Sequence read = generator.relative(site, 12);
      if (start % 5 == 0) read.back() = generator.symbol();
      if (workload.rules().free_query.any()) std::swap(read, genome);
      workload.add_pair(read, genome);
    }
  });
}

const Workload& thin_pairs(const Rules& rules) {
  return cached(rules, [](Generator& generator, Workload& workload) {
    for (const int length : {16400, 33100}) add_thin_pairs(generator, workload, generator.fresh(length), 20);
  });
}

}  // namespace pairwave::test
