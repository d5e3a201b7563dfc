// The two square formats. For `all` they write the upper triangle, and the last step mirrors it.
#include <unordered_map>

#include "core/output/columns.hpp"
#include "core/output/delimited.hpp"
#include "core/output/formats/make.hpp"

namespace pairwave::formats {

class Square : public Format {
 public:
  Square(const Column& column, const FormatContext& context)
      : column_(column), detail_(detail_for(column_.fact, context.scoring)) {}

  [[nodiscard]] Detail detail() const final { return detail_; }
  void write_unmatched(const SlotResults& query, Text& text) const final { write_pairs(query, text); }

 protected:
  [[nodiscard]] const Column& column() const { return column_; }

 private:
  Column column_;
  Detail detail_;
};

class Matrix final : public Square {
 public:
  explicit Matrix(const FormatContext& context)
      : Square(find_value_column(context, context.command == kFillsTriangle), context),
        mirrored_(context.command == kFillsTriangle),
        header_(context.job.output.header) {}

  [[nodiscard]] LastStep last_step() const override {
    return {mirrored_ ? LastStep::Kind::mirror_with_tabs : LastStep::Kind::none};
  }

  void write_header(const Records* targets, Text& text) override {
    if (!header_) return;
    text << "query";
    for (uint32_t k = 0; k < targets->size(); ++k) kTsv.write(targets->names[k], text << '\t');
    text << '\n';
  }

  void write_pairs(const SlotResults& query, Text& text) const override {
    if (query.has_first()) kTsv.write(query.name(), text);
    for (const ScoredPair& pair : query.pairs) column().write_or_na(Result(query.results, pair), text << '\t');
    if (query.has_last()) text << '\n';
  }

 private:
  bool mirrored_;
  bool header_;
};

class Phylip final : public Square {
 public:
  explicit Phylip(const FormatContext& context)
      : Square(find_column(context.job.output.value.value(), context.scoring), context) {
    constexpr std::array<std::string_view, 7> kDistances = {"similarity", "identity",  "distance",   "mismatches",
                                                            "snps",       "gap_opens", "gap_columns"};
    if (std::ranges::find(kDistances, column().name) != kDistances.end()) return;
    throw UsageError("`--value " + std::string(column().name) +
                     "` gives no distance for `-f phylip`; choose from similarity, identity, distance, mismatches, "
                     "snps, gap_opens and gap_columns");
  }

  [[nodiscard]] LastStep last_step() const override { return {LastStep::Kind::mirror_with_spaces}; }
  [[nodiscard]] bool holds_missing_values() const override { return false; }

  void write_header(const Records* targets, Text& text) override {
    std::unordered_map<std::string, std::string_view> names;
    for (uint32_t k = 0; k < targets->size(); ++k) {
      const auto [earlier, added] = names.emplace(for_newick(targets->names[k]), targets->names[k]);
      if (added) continue;
      throw InputError(targets->origin + ": " + quote(earlier->second) + " and " + quote(targets->names[k]) +
                       " would both be " + quote(earlier->first) +
                       " in phylip, whose names must suit a tree; rename one");
    }
    text << targets->size() << '\n';
  }

  void write_pairs(const SlotResults& query, Text& text) const override {
    const bool ratio = column().kind == Column::Kind::ratio;
    if (query.has_first()) text << for_newick(query.name()) << (ratio ? " 0.000000" : " 0");
    for (const ScoredPair& pair : query.pairs) {
      const Result result(query.results, pair);
      text << ' ';
      if (ratio && result.comparable()) {
        const Fraction value = column().fact == Fact::identity ? result.identity() : result.similarity();
        text << Fixed<6>{{value.bottom - value.top, value.bottom}};
      } else {
        column().write_or_na(result, text);
      }
    }
    if (query.has_last()) text << '\n';
  }

 private:
  /// Tree builders copy a name into Newick as it is, where these characters have a meaning.
  static std::string for_newick(std::string_view name) {
    std::string safe(name);
    std::ranges::replace_if(
        safe, [](char c) { return std::string_view("(),:;[]'").find(c) != std::string_view::npos; }, '_');
    return safe;
  }
};

template MakeFormat make<Matrix>;
template MakeFormat make<Phylip>;

}  // namespace pairwave::formats
