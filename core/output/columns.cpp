#include "core/output/columns.hpp"

#include "core/engine/segments.hpp"
#include "core/output/delimited.hpp"
#include "core/output/spelling.hpp"

namespace pairwave {
namespace {

using Kind = Column::Kind;
using Needs = Column::Needs;

constexpr std::optional<Side> kQuery = Side::query;
constexpr std::optional<Side> kTarget = Side::target;
constexpr std::optional<Side> kPair;

void write_score(const Result& result, Text& text) {
  const Fraction score = result.score();
  if (score.bottom == 1) {
    text << score.top;
    return;
  }
  text << (score.top < 0 ? "-" : "") << std::abs(score.top) / 2 << (score.top % 2 != 0 ? ".5" : "");
}

void write_cigar(const Result& result, Text& text) { text << result.cigar() << (result.cigar().empty() ? "*" : ""); }

template <auto Write>
void or_star(const Result& result, Text& text) {
  const size_t start = text.size();
  Write(result, text);
  if (text.size() == start) text << '*';
}

void write_query_sequence(const Result& result, Text& text) {
  write_sequence(result.scoring().alphabet_of(Side::query), result.forward_query_symbols(), result.query_length(),
                 text);
}

void write_target_sequence(const Result& result, Text& text) {
  write_sequence(result.scoring().alphabet_of(Side::target), result.forward_target_symbols(), result.target_length(),
                 text);
}

template <std::integral Integer>
int64_t number_in(Integer value) {
  return static_cast<int64_t>(value);
}
double number_in(Fixed<6> ratio) { return ratio.value.value(); }
double number_in(const Real& real) { return real.value; }

template <class Value, class Number>
void list_numbers(const Results& results, std::span<const ScoredPair> pairs, Number* __restrict numbers) {
  for (const ScoredPair& pair : pairs) *numbers++ = number_in(Value()(Result(results, pair)));
}

/// A column of numbers. `Value` is a lambda that gives a Result's number, in a type that says how it is written.
template <class Value>
constexpr Column numbers(std::string_view name, Fact fact, Value /*value*/, std::optional<Side> side = kPair,
                         Needs needs = Needs::nothing) {
  using Written = std::invoke_result_t<Value, Result>;
  Column column = {name, Kind::count, fact, [](const Result& r, Text& t) { t << Value()(r); }, side, needs};
  if constexpr (std::integral<Written>) {
    column.whole_numbers = list_numbers<Value>;
  } else {
    column.kind = std::same_as<Written, Real> ? Kind::number : Kind::ratio;
    column.real_numbers = list_numbers<Value>;
  }
  return column;
}

constexpr auto kWholeScore = [](const Result& r) { return r.score().top; };
constexpr auto kRealScore = [](const Result& r) { return Real{r.score().value()}; };

constexpr Column identifying(Column column) {
  column.identifies = true;
  return column;
}

// clang-format off
constexpr auto kColumns = std::to_array<Column>({
  identifying({"query", Kind::text, Fact::records, [](const Result& r, Text& t) { t << r.query(); }, kQuery}),
  identifying({"target", Kind::text, Fact::records, [](const Result& r, Text& t) { t << r.target(); }, kTarget}),
  numbers("query_index", Fact::records, [](const Result& r) { return r.query_index(); }, kQuery),
  numbers("target_index", Fact::records, [](const Result& r) { return r.target_index(); }, kTarget),
  {"query_header", Kind::text, Fact::records, [](const Result& r, Text& t) { t << r.query_header(); }, kQuery, Needs::headers},
  {"target_header", Kind::text, Fact::records, [](const Result& r, Text& t) { t << r.target_header(); }, kTarget, Needs::headers},
  {"query_sequence", Kind::text, Fact::records, write_query_sequence, kQuery},
  {"target_sequence", Kind::text, Fact::records, write_target_sequence, kTarget},
  identifying(numbers("query_length", Fact::records, [](const Result& r) { return r.query_length(); }, kQuery)),
  identifying(numbers("target_length", Fact::records, [](const Result& r) { return r.target_length(); }, kTarget)),
  {"strand", Kind::text, Fact::score, [](const Result& r, Text& t) { t << r.strand(); }},
  numbers("frame", Fact::score, [](const Result& r) { return r.view().frame(); }, kPair, Needs::frames),
  {.name = "score", .kind = Kind::number, .fact = Fact::score, .write = write_score,
   .whole_numbers = list_numbers<decltype(kWholeScore)>, .real_numbers = list_numbers<decltype(kRealScore)>},
  numbers("distance", Fact::distance, [](const Result& r) { return r.distance(); }),
  numbers("similarity", Fact::score, [](const Result& r) { return Fixed<6>{r.similarity()}; }, kPair, Needs::unit_costs),
  numbers("query_start", Fact::extent, [](const Result& r) { return r.query_span().first; }, kQuery),
  numbers("query_end", Fact::extent, [](const Result& r) { return r.query_span().last; }, kQuery),
  numbers("target_start", Fact::extent, [](const Result& r) { return r.target_span().first; }, kTarget),
  numbers("target_end", Fact::extent, [](const Result& r) { return r.target_span().last; }, kTarget),
  {"cigar", Kind::text, Fact::cigar, write_cigar},
  numbers("matches", Fact::counts, [](const Result& r) { return r.alignment().matches; }),
  numbers("mismatches", Fact::counts, [](const Result& r) { return r.alignment().mismatches; }),
  numbers("gap_opens", Fact::gap_opens, [](const Result& r) { return r.alignment().gap_opens; }),
  numbers("gap_columns", Fact::counts, [](const Result& r) { return r.alignment().gap_columns; }),
  numbers("alignment_length", Fact::counts, [](const Result& r) { return r.alignment().columns(); }),
  {"query_aligned", Kind::text, Fact::cigar, or_star<write_gapped_query>, kQuery},
  {"target_aligned", Kind::text, Fact::cigar, or_star<write_gapped_target>, kTarget},
  numbers("positives", Fact::positives, [](const Result& r) { return r.positives(); }),
  numbers("snps", Fact::cigar, [](const Result& r) { return count_bases(r).snps; }, kPair, Needs::dna),
  numbers("compared", Fact::cigar, [](const Result& r) { return count_bases(r).compared; }, kPair, Needs::dna),
  {"differences", Kind::text, Fact::cigar, or_star<write_differences>},
  {"query_differences", Kind::text, Fact::cigar, or_star<write_query_differences>, kQuery},
  numbers("identity", Fact::identity, [](const Result& r) { return Fixed<6>{r.identity()}; }),
  numbers("query_coverage", Fact::extent, [](const Result& r) { return Fixed<6>{r.query_coverage()}; }, kQuery),
  numbers("target_coverage", Fact::extent, [](const Result& r) { return Fixed<6>{r.target_coverage()}; }, kTarget),
  numbers("evalue", Fact::score, [](const Result& r) { return Real{r.evalue(), std::chars_format::general, 3}; },
          kQuery, Needs::significance),
  numbers("bit_score", Fact::score, [](const Result& r) { return Real{r.bit_score(), std::chars_format::fixed, 1}; },
          kPair, Needs::significance),
  {"lcs", Kind::text, Fact::cigar, write_common_subsequence, kPair, Needs::lcs},
  identifying({"sample", Kind::text, Fact::records, [](const Result& r, Text& t) { t << r.sample(); }, kTarget, Needs::samples}),
  numbers("cluster", Fact::records, [](const Result& r) { return r.cluster() + 1; }, kPair, Needs::clusters),
  numbers("cluster_size", Fact::records, [](const Result& r) { return r.membership().cluster_size; }, kPair, Needs::clusters),
  numbers("split", Fact::records, [](const Result& r) { return r.membership().split; }, kPair, Needs::split),
});
// clang-format on

using BlastName = std::pair<std::string_view, std::string_view>;
constexpr auto kBlastNames = std::to_array<BlastName>(
    {{"qseqid", "query"},           {"sseqid", "target"},     {"pident", "identity"},    {"length", "alignment_length"},
     {"mismatch", "mismatches"},    {"gapopen", "gap_opens"}, {"qstart", "query_start"}, {"qend", "query_end"},
     {"sstart", "target_start"},    {"send", "target_end"},   {"bitscore", "bit_score"}, {"qlen", "query_length"},
     {"slen", "target_length"},     {"nident", "matches"},    {"positive", "positives"}, {"gaps", "gap_columns"},
     {"qcovhsp", "query_coverage"}, {"sstrand", "strand"},    {"qseq", "query_aligned"}, {"sseq", "target_aligned"},
     {"stitle", "target_header"}});

consteval size_t named(std::string_view name) {
  return std::ranges::find(kColumns, name, &Column::name) - kColumns.begin();
}

template <size_t Index>
void write_column(const Result& result, Text& text) {
  if constexpr (Index == named("query") || Index == named("target")) {
    const std::string_view name = Index == named("query") ? result.query() : result.target();
    if (name[0] == '"') [[unlikely]] {
      text << in_quotes(name);
      return;
    }
  }
  constexpr auto kWrite = kColumns[Index].write;
  kWrite(result, text);
}

/// Lines whose columns are known when compiling. They take half the time of those that call each column in turn.
template <size_t First, size_t... Others>
struct InlinedLines {
  static bool have(std::span<const Column> columns) {
    return std::ranges::equal(columns, std::array{kColumns[First].name, kColumns[Others].name...}, {}, &Column::name);
  }

  [[gnu::flatten]] static void write(const SlotResults& query, Text& output) {
    Text text = std::move(output);
    for (const ScoredPair pair : query.pairs) {
      const Result result(query.results, pair);
      write_column<First>(result, text);
      (write_column<Others>(result, text << '\t'), ...);
      text << '\n';
    }
    output = std::move(text);
  }
};

template <size_t... Values>
using DefaultLines =
    InlinedLines<named("query"), named("target"), named("query_length"), named("target_length"), Values...>;

/// A mode's default columns, without or with those that --align adds.
template <size_t... Values>
WriteLines* default_lines(std::span<const Column> columns) {
  using Aligned = DefaultLines<Values..., named("query_start"), named("query_end"), named("target_start"),
                               named("target_end"), named("identity"), named("cigar")>;
  if (DefaultLines<Values...>::have(columns)) return DefaultLines<Values...>::write;
  return Aligned::have(columns) ? Aligned::write : nullptr;
}

}  // namespace

std::span<const Column> all_columns() { return kColumns; }

const Column* column_named(std::string_view name) {
  const auto* column = std::ranges::find(kColumns, name, &Column::name);
  return column != kColumns.end() ? column : nullptr;
}

const Column& find_column(std::string_view name, const Scoring& scoring) {
  const Column* column = column_named(name);
  if (column == nullptr) {
    if (const auto* blast = std::ranges::find(kBlastNames, name, &BlastName::first); blast != kBlastNames.end()) {
      throw UsageError("there is no column " + quote(name) + "; that of BLAST is " + std::string(blast->second) +
                       " here, and `-f blast6` writes its usual twelve");
    }
    std::string message = "there is no column " + quote(name) + "; choose from";
    for (const Column& known : kColumns) (message += ' ') += known.name;
    throw UsageError(message + ", or a field such as query.NAME");
  }
  const std::string wanted = "the column " + quote(name);
  if (column->needs == Needs::significance) require_significance(scoring, wanted);
  if (column->needs == Needs::dna && scoring.alphabet.kind() != AlphabetKind::dna) {
    throw UsageError(wanted + " is for DNA; use mismatches");
  }
  if (column->needs == Needs::frames && !scoring.translated) throw UsageError(wanted + " needs `--translate`");
  if (column->needs == Needs::lcs && scoring.scheme.mode != Mode::lcs) throw UsageError(wanted + " needs `-m lcs`");
  if (column->needs == Needs::unit_costs && !scoring.scheme.unit_costs()) {
    throw UsageError(wanted + " needs `-m lcs`, `-m edit` or `-m hamming`; for global and local, use identity");
  }
  return *column;
}

const Column& find_value_column(const FormatContext& context, bool mirrored) {
  const Column& column = find_column(context.job.output.value.value(), context.scoring);
  const std::string value = "`--value " + std::string(column.name) + '`';
  if (column.kind == Kind::text) throw UsageError(value + " is not a number; try score or identity");
  if (mirrored && column.side)
    throw UsageError(value + " is one-sided and cannot be mirrored; use cross with the same input twice");
  return column;
}

std::vector<Column> find_columns(std::span<const std::string> names, std::span<const Fields::Column> of_fields,
                                 const Scoring& scoring) {
  std::vector<Column> columns;
  for (const std::string& name : names) {
    if (!name.starts_with("query.") && !name.starts_with("target.")) columns.push_back(find_column(name, scoring));
    for (; !of_fields.empty() && of_fields[0].given == name; of_fields = of_fields.subspan(1)) {
      columns.push_back({.name = of_fields[0].title,
                         .kind = Kind::text,
                         .fact = Fact::records,
                         .side = of_fields[0].side,
                         .identifies = true,
                         .field = of_fields[0].field});
    }
  }
  return columns;
}

void require_significance(const Scoring& scoring, const std::string& wanted) {
  if (scoring.significance) return;
  if (!scoring.scheme.local()) throw UsageError(wanted + " needs `-m local`");
  if (scoring.scheme.two_gap_costs())
    throw UsageError(wanted + " needs a single gap cost; no statistics are known for two");
  throw UsageError(wanted +
                   " needs a scoring whose statistics are known: " + Significance::alternatives(scoring.system) +
                   "; with others, leave E-values out, and choose rows with `--min-score`");
}

WriteLines* inlined_lines(std::span<const Column> columns) {
  if (std::ranges::any_of(columns, [](const Column& column) { return column.field.has_value(); })) return nullptr;
  if (WriteLines* lcs = default_lines<named("score"), named("similarity")>(columns)) return lcs;
  if (WriteLines* edit = default_lines<named("distance"), named("similarity")>(columns)) return edit;
  return default_lines<named("score")>(columns);
}

}  // namespace pairwave
