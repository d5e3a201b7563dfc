#include "core/output/formats/make.hpp"
#include "core/output/spelling.hpp"

namespace pairwave::formats {

class Fasta final : public Format {
 public:
  explicit Fasta(const FormatContext& context)
      : lcs_(context.scoring.scheme.mode == Mode::lcs), has_samples_(context.has_samples()) {}

  void write_pairs(const SlotResults& query, Text& text) const override {
    for (const ScoredPair& pair : query.pairs) {
      const Result result(query.results, pair);
      if (lcs_) {
        write_common_subsequence(result, text << '>' << result.query() << '|' << result.target() << '\n');
      } else if (!result.comparable()) {
        text << '>' << result.query() << "\n\n>" << result.target() << '\n';
      } else {
        write_gapped_query(result, text << '>' << result.query() << '\n');
        text << "\n>" << result.target();
        if (has_samples_) text << " sample=" << result.sample();
        write_gapped_target(result, text << '\n');
      }
      text << '\n';
    }
  }

  void write_unmatched(const SlotResults& query, Text& text) const override {
    text << '>' << query.name() << (lcs_ ? "|" : "\n\n>") << query.target() << "\n\n";
  }

 private:
  bool lcs_;
  bool has_samples_;
};

template MakeFormat make<Fasta>;

}  // namespace pairwave::formats
