#include "core/output/formats/make.hpp"

namespace pairwave::formats {

class Paf final : public Format {
 public:
  explicit Paf(const FormatContext& context) : has_samples_(context.has_samples()) {}

  [[nodiscard]] bool writes_mapping_quality() const override { return true; }

  void write_pairs(const SlotResults& query, Text& text) const override {
    for (const ScoredPair& pair : query.pairs) {
      const Result result(query.results, pair);
      const Alignment a = result.alignment();
      if (!result.is_mapped() && !query.by_target()) {
        write_unmatched(query, text);
        continue;
      }
      tabbed(text, result.query(), result.query_length(), result.query_span().first, result.query_span().last,
             result.strand(), result.target(), result.target_length(), result.target_span().first,
             result.target_span().last, a.matches, a.columns(), query.mapping_quality(pair));
      text << "\tNM:i:" << a.distance() << "\tAS:i:" << result.score_rounded_down() << "\tcg:Z:" << result.cigar()
           << "\ttp:A:" << (query.by_target() || query.is_best(pair) ? 'P' : 'S');
      end_line(query, text);
    }
  }

  void write_unmatched(const SlotResults& query, Text& text) const override {
    tabbed(text, query.name(), query.length(), "0\t0\t*", query.target(), query.target_length(), "0\t0\t0\t0\t0");
    end_line(query, text);
  }

 private:
  void end_line(const SlotResults& slot, Text& text) const {
    if (has_samples_) text << "\tSM:Z:" << slot.results.sample;
    text << '\n';
  }

  bool has_samples_;
};

template MakeFormat make<Paf>;

}  // namespace pairwave::formats
