#include "core/output/formats/make.hpp"
#include "core/output/formats/standing.hpp"

namespace pairwave::formats {

class Paf final : public Format {
 public:
  explicit Paf(const FormatContext& /*context*/) {}

  void write_rows(const QueryRows& query, Text& text) const override {
    const Standing standing(query.rows);
    for (const Row& row : query.rows) {
      const Result result(query.findings, row);
      const Alignment a = result.alignment();
      if (!a.pairs_letters()) {
        write_unmatched(query, text);
        continue;
      }
      tabbed(text, query.name(), query.length(), result.query_start(), result.query_end(), result.strand(),
             result.target(), result.target_length(), a.target_start, a.target_end, a.matches, a.columns(),
             standing.mapping_quality(row));
      text << "\tNM:i:" << a.distance() << "\tAS:i:" << result.score_rounded_down() << "\tcg:Z:" << result.cigar()
           << '\n';
    }
  }

  void write_unmatched(const QueryRows& query, Text& text) const override {
    tabbed(text, query.name(), query.length(), "0\t0\t*\t*\t0\t0\t0\t0\t0\t0\n");
  }
};

template MakeFormat make<Paf>;

}  // namespace pairwave::formats
