#include "core/output/formats/make.hpp"

namespace pairwave::formats {

class Bed final : public Format {
 public:
  explicit Bed(const FormatContext& /*context*/) {}

  [[nodiscard]] Detail detail() const override { return Detail::alignment; }
  [[nodiscard]] HasRow* row_filter() const override {
    return [](const Result& result) { return result.comparable() && result.alignment().columns() > 0; };
  }

  void write_pairs(const QueryResults& query, Text& text) const override {
    for (const ScoredPair& pair : query.pairs) {
      const Result result(query.results, pair);
      const Alignment a = result.alignment();
      tabbed(text, result.target(), a.target_start, a.target_end, result.query(), a.distance(), result.strand())
          << '\n';
    }
  }

  void write_unmatched(const QueryResults& query, Text& text) const override {
    tabbed(text, query.target(), "*\t*", query.name(), "*\t*\n");
  }
};

template MakeFormat make<Bed>;

}  // namespace pairwave::formats
