#include "core/output/formats/make.hpp"

namespace pairwave::formats {

class Bed final : public Format {
 public:
  explicit Bed(const FormatContext& context) : has_samples_(context.has_samples()) {
    if (context.job.rows.keep_unmatched)
      throw UsageError("`--keep-unmatched` is not for bed, whose lines need a position");
  }

  [[nodiscard]] Detail detail() const override { return Detail::alignment; }
  [[nodiscard]] HasRow* row_filter() const override {
    return [](const Result& result) { return result.comparable() && result.alignment().columns() > 0; };
  }

  void write_pairs(const SlotResults& query, Text& text) const override {
    constexpr int kHighestScore = 1000;
    for (const ScoredPair& pair : query.pairs) {
      const Result result(query.results, pair);
      // BED knows no circles, so each turn gets a line of its own.
      const int length = result.target_length();
      Span rest = result.target_span();
      do {
        tabbed(text, result.target(), rest.first, std::min(rest.last, length), result.query(),
               std::min<int64_t>(result.alignment().distance(), kHighestScore), result.strand());
        if (has_samples_) text << '\t' << result.sample();
        text << '\n';
        rest = {0, rest.last - length};
      } while (rest.last > 0);
    }
  }

 private:
  bool has_samples_;
};

template MakeFormat make<Bed>;

}  // namespace pairwave::formats
