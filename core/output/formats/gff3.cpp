#include <cctype>

#include "core/output/columns.hpp"
#include "core/output/formats/make.hpp"

namespace pairwave::formats {

class Gff3 final : public Format {
 public:
  explicit Gff3(const FormatContext& context) : has_samples_(context.has_samples()) {
    if (context.job.rows.keep_unmatched)
      throw UsageError("`--keep-unmatched` is not for gff3, whose lines need a position");
    for (const char* name : {"score", "identity", "query_coverage"})
      values_.push_back(find_column(name, context.scoring));
    if (context.scoring.significance) values_.push_back(find_column("evalue", context.scoring));
  }

  [[nodiscard]] Detail detail() const override { return Detail::alignment; }
  void write_header(const Records* /*targets*/, Text& text) override { text << "##gff-version 3\n"; }

  void write_pairs(const SlotResults& slot, Text& text) const override {
    for (const ScoredPair& pair : slot.pairs) {
      const Result result(slot.results, pair);
      const Span query = result.query_span();
      const Span target = result.target_span();
      write_escaped(result.target(), kInSequenceIds, text);
      tabbed(text, "\tpairwave\tmatch", target.first + 1, target.last, "");
      values_[0].write(result, text);
      write_escaped(result.query(), kInValues, tabbed(text, "", result.strand(), ".\tName="));
      write_escaped(result.query(), kInValues, text << ";Target=");
      text << ' ' << query.first + 1 << ' ' << query.last;
      for (const Column& column : std::span(values_).subspan(1))
        column.write(result, text << ';' << column.name << '=');
      if (has_samples_) write_escaped(result.sample(), kInValues, text << ";sample=");
      text << '\n';
    }
  }

 private:
  /// What may stand as it is, beside letters and digits.
  static constexpr std::string_view kInSequenceIds = ".:^*$@!+_?-|";
  static constexpr std::string_view kInValues = ".:^*$@!+_?-|()[]{}<>'/#~";

  static void write_escaped(std::string_view name, std::string_view plain, Text& text) {
    constexpr std::string_view kHex = "0123456789ABCDEF";
    for (const char c : name) {
      const auto byte = static_cast<unsigned char>(c);
      if (std::isalnum(byte) != 0 || plain.find(c) != std::string_view::npos) {
        text << c;
      } else {
        text << '%' << kHex[byte >> 4] << kHex[byte & 15];
      }
    }
  }

  bool has_samples_;
  std::vector<Column> values_;
};

template MakeFormat make<Gff3>;

}  // namespace pairwave::formats
