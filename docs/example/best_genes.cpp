// Finds each read's best gene, on either strand, and prints its alignment.
#include <iostream>
#include <pairwave/pairwave.hpp>
#include <vector>

int main() try {
  const std::vector<std::string_view> gene_texts = {"TTGACCGATTACAGGCTAGGCTTAACAA", "CCATGCATCGGATCCAGTTGACGAT"};
  const std::vector<std::string_view> read_texts = {"GCATCGGTTCCAG", "AGCCTAGCCTGTAATC"};

  pairwave::Engine engine({.threads = 2});
  const pairwave::Sequences genes = engine.encode(gene_texts, pairwave::AlphabetKind::dna);
  const pairwave::Sequences reads = engine.encode(read_texts, pairwave::AlphabetKind::dna);
  const pairwave::Comparison best_hit = {
      .scoring = {.mode = pairwave::Mode::local},
      .selection = {.top = 1},
      .detail = pairwave::Detail::cigar,
  };
  engine.cross(reads, genes, best_hit, [](std::span<const pairwave::PairResult> hits) {
    for (const pairwave::PairResult& hit : hits) {
      std::cout << "read " << hit.query << ": gene " << hit.target << (hit.reverse ? " -" : " +") << " at "
                << hit.alignment->target_start << ", score " << hit.score << ", " << hit.cigar << '\n';
    }
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
