#include "core/output/columns.hpp"
#include "core/output/formats/make.hpp"

namespace pairwave::formats {

class Blast6 final : public Format {
 public:
  explicit Blast6(const FormatContext& context) : has_samples_(context.has_samples()) {
    const Scoring& scoring = context.scoring;
    if (!scoring.scheme.local()) return;
    require_significance(scoring, "the E-value of `-f blast6`");
    statistics_ = {find_column("evalue", scoring), find_column("bit_score", scoring)};
  }

  [[nodiscard]] Detail detail() const override { return Detail::alignment; }
  [[nodiscard]] HasRow* row_filter() const override {
    return [](const Result& result) { return result.is_mapped(); };
  }

  void write_pairs(const SlotResults& query, Text& text) const override {
    for (const ScoredPair& pair : query.pairs) {
      const Result result(query.results, pair);
      const Alignment a = result.alignment();
      const Fraction identity = result.identity();
      // The minus strand runs backwards: on the DNA, or on the target if both are DNA.
      const Side turned = result.scoring().translated.value_or(Side::target);
      const auto ends = [&](Span span, Side side) {
        return result.reverse() && side == turned ? Span{span.last, span.first + 1} : Span{span.first + 1, span.last};
      };
      const Span in_query = ends(result.query_span(), Side::query);
      const Span in_target = ends(result.target_span(), Side::target);
      tabbed(text, result.query(), result.target(), Fixed<3>{{100 * identity.top, identity.bottom}}, a.columns(),
             a.mismatches, a.gap_opens, in_query.first, in_query.last, in_target.first, in_target.last);
      for (const Column& column : statistics_) column.write(result, text << '\t');
      end_line(query, text << (statistics_.empty() ? "\t-1\t0" : ""));
    }
  }

  void write_unmatched(const SlotResults& query, Text& text) const override {
    end_line(query, tabbed(text, query.name(), query.target()) << "\t0.0\t0\t0\t0\t0\t0\t0\t0\t-1\t0");
  }

 private:
  void end_line(const SlotResults& query, Text& text) const {
    if (has_samples_) text << '\t' << query.results.sample;
    text << '\n';
  }

  bool has_samples_;
  std::vector<Column> statistics_;
};

template MakeFormat make<Blast6>;

}  // namespace pairwave::formats
