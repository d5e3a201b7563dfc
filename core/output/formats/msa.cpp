// Each query in its target's coordinates. The records of one target together are a multiple alignment.
#include "core/output/formats/make.hpp"
#include "core/output/spelling.hpp"

namespace pairwave::formats {

class Msa final : public Format {
 public:
  explicit Msa(const FormatContext& /*context*/) {}

  void write_pairs(const SlotResults& query, Text& text) const override {
    for (const ScoredPair& pair : query.pairs) {
      write_in_target_columns({query.results, pair}, text << '>' << query.name() << '\n');
      text << '\n';
    }
  }

  /// Where it is clear which target was meant, a record of gaps keeps the file an alignment.
  void write_unmatched(const SlotResults& query, Text& text) const override {
    const Results& results = query.results;
    const bool one_target = results.layout == Layout::by_pair || results.targets->size() == 1;
    write_gaps(results.scoring->alphabet, one_target ? results.targets->length(query.slot.target) : 0,
               text << '>' << query.name() << '\n');
    text << '\n';
  }
};

template MakeFormat make<Msa>;

}  // namespace pairwave::formats
