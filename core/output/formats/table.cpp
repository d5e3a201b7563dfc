// TSV and CSV, with the columns that the job chooses.
#include "core/output/columns.hpp"
#include "core/output/delimited.hpp"
#include "core/output/formats/make.hpp"

namespace pairwave::formats {

class Table : public Format {
 public:
  Table(const FormatContext& context, Dialect dialect)
      : columns_(find_columns(context.job.output.columns, context.field_columns, context.scoring)),
        dialect_(dialect),
        header_(context.job.output.header),
        tokens_(context.scoring.alphabet.tokens()) {
    for (const Column& column : columns_) detail_ = std::max(detail_, detail_for(column.fact, context.scoring));
    if (dialect.separator == kTsv.separator && !context.scoring.options.min_compared)
      inlined_ = inlined_lines(columns_);
  }

  [[nodiscard]] Detail detail() const override { return detail_; }

  [[nodiscard]] bool writes_scores() const override {
    return std::ranges::any_of(columns_, [](const Column& column) { return column.fact != Fact::records; });
  }

  [[nodiscard]] bool writes_headers() const override {
    return std::ranges::any_of(columns_, [](const Column& column) { return column.needs == Column::Needs::headers; });
  }

  void write_header(const Records* /*targets*/, Text& text) override {
    if (header_) write_line(text, [&](const Column& column) { text << column.name; });
  }

  void write_pairs(const SlotResults& query, Text& text) const override {
    if (inlined_ != nullptr) return inlined_(query, text);
    for (const ScoredPair& pair : query.pairs) {
      const Result result(query.results, pair);
      write_line(text, [&](const Column& column) { column.write_or_na(result, text); });
    }
  }

  void write_unmatched(const SlotResults& query, Text& text) const override {
    const ScoredPair lone = {query.slot.query, query.slot.target};
    write_line(text, [&](const Column& column) {
      if (column.identifies && column.side == query.results.lone_side()) {
        column.write_or_na({query.results, lone}, text);
      } else {
        text << '*';
      }
    });
  }

 private:
  template <class WriteField>
  void write_line(Text& text, WriteField write_field) const {
    for (const Column& column : columns_) {
      if (&column != columns_.data()) text << dialect_.separator;
      const size_t start = text.size();
      write_field(column);
      if (column.kind == Column::Kind::text) dialect_.protect(text, start, column.fact == Fact::records || tokens_);
    }
    text << dialect_.line_end;
  }

  std::vector<Column> columns_;
  WriteLines* inlined_ = nullptr;
  Detail detail_ = Detail::score;
  Dialect dialect_;
  bool header_;
  bool tokens_;
};

class Tsv final : public Table {
 public:
  explicit Tsv(const FormatContext& context) : Table(context, kTsv) {}
};

class Csv final : public Table {
 public:
  explicit Csv(const FormatContext& context) : Table(context, kCsv) {}
};

template MakeFormat make<Tsv>;
template MakeFormat make<Csv>;

}  // namespace pairwave::formats
