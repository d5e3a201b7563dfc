#include "core/output/columns.hpp"
#include "core/output/formats/make.hpp"

namespace pairwave::formats {

class Fasta final : public Format {
 public:
  explicit Fasta(const FormatContext& context)
      : lcs_(context.scoring.scheme.mode == Mode::lcs ? &find_column("lcs", context.scoring) : nullptr) {}

  void write_pairs(const QueryResults& query, Text& text) const override {
    for (const ScoredPair& pair : query.pairs) {
      const Result result(query.results, pair);
      if (lcs_ != nullptr) {
        lcs_->write(result, text << '>' << result.query() << '|' << result.target() << '\n');
        text << '\n';
      } else {
        write_gapped(result, Op::deletion, text << '>' << result.query() << '\n');
        write_gapped(result, Op::insertion, text << '>' << result.target() << '\n');
      }
    }
  }

  void write_unmatched(const QueryResults& query, Text& text) const override {
    text << '>' << query.name() << (lcs_ != nullptr ? "|*\n\n" : "\n\n>*\n\n");
  }

 private:
  /// Writes the side in which `gap` is a gap.
  static void write_gapped(const Result& result, Op gap, Text& text) {
    const size_t start = text.size();
    result.for_each_column([&](Op op, int i, int j) {
      if (result.scoring().alphabet.tokens() && text.size() > start) text << ' ';
      if (op == gap) {
        text << '-';
      } else {
        text << (gap == Op::deletion ? result.query_letter(i) : result.target_letter(j));
      }
    });
    text << '\n';
  }

  const Column* lcs_;
};

template MakeFormat make<Fasta>;

}  // namespace pairwave::formats
