#include "core/output/columns.hpp"
#include "core/output/formats/make.hpp"

namespace pairwave::formats {

class Blast6 final : public Format {
 public:
  explicit Blast6(const FormatContext& context) : keep_unmatched_(context.job.rows.keep_unmatched) {
    const Scoring& scoring = context.scoring;
    if (!scoring.scheme.local()) return;
    scoring.require_significance("the E-value of -f blast6");
    statistics_ = {find_column("evalue", scoring), find_column("bit_score", scoring)};
  }

  [[nodiscard]] Need need() const override { return Need::traceback; }

  void write_rows(const QueryRows& query, Text& text) const override {
    const size_t start = text.size();
    for (const Row& row : query.rows) {
      const Result result(query.findings, row);
      const Alignment a = result.alignment();
      if (!a.pairs_letters()) continue;
      const Fraction identity = result.identity();
      const int first = a.target_start + 1;
      tabbed(text, query.name(), result.target(), Fixed<3>{{100 * identity.top, identity.bottom}}, a.columns(),
             a.mismatches, a.gap_opens, result.query_start() + 1, result.query_end(),
             result.reverse() ? a.target_end : first, result.reverse() ? first : a.target_end);
      for (const Column& column : statistics_) column.write(result, text << '\t');
      text << (statistics_.empty() ? "\t-1\t0\n" : "\n");
    }
    if (keep_unmatched_ && text.size() == start) write_unmatched(query, text);
  }

  void write_unmatched(const QueryRows& query, Text& text) const override {
    text << query.name() << "\t*\t*\t*\t*\t*\t*\t*\t*\t*\t*\t*\n";
  }

 private:
  bool keep_unmatched_;
  std::vector<Column> statistics_;
};

template MakeFormat make<Blast6>;

}  // namespace pairwave::formats
