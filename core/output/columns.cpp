#include "core/output/columns.hpp"

#include "core/output/spelling.hpp"

namespace pairwave {
namespace {

using Kind = Column::Kind;
using Modes = Column::Modes;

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
  write_sequence(result.scoring().alphabet, result.forward_query_symbols(), result.query_length(), text);
}

void write_target_sequence(const Result& result, Text& text) {
  write_sequence(result.scoring().alphabet, result.target_symbols(), result.target_length(), text);
}

Fixed<6> coverage(int start, int end, int length) { return {Fraction::of(end - start, length)}; }

constexpr auto kColumns = std::to_array<Column>({
    {"query", Kind::text, Fact::records, [](const Result& r, Text& t) { t << r.query(); }},
    {"target", Kind::text, Fact::records, [](const Result& r, Text& t) { t << r.target(); }},
    {"query_index", Kind::count, Fact::records, [](const Result& r, Text& t) { t << r.query_index(); }},
    {"target_index", Kind::count, Fact::records, [](const Result& r, Text& t) { t << r.target_index(); }},
    {"query_header", Kind::text, Fact::records, [](const Result& r, Text& t) { t << r.query_header(); }},
    {"target_header", Kind::text, Fact::records, [](const Result& r, Text& t) { t << r.target_header(); }},
    {"query_sequence", Kind::text, Fact::records, write_query_sequence},
    {"target_sequence", Kind::text, Fact::records, write_target_sequence},
    {"query_length", Kind::count, Fact::records, [](const Result& r, Text& t) { t << r.query_length(); }},
    {"target_length", Kind::count, Fact::records, [](const Result& r, Text& t) { t << r.target_length(); }},
    {"strand", Kind::text, Fact::score, [](const Result& r, Text& t) { t << r.strand(); }},
    {"score", Kind::number, Fact::score, write_score},
    {"distance", Kind::count, Fact::distance, [](const Result& r, Text& t) { t << r.distance(); }},
    {"similarity", Kind::ratio, Fact::score, [](const Result& r, Text& t) { t << Fixed<6>{r.similarity()}; },
     Modes::unit_costs},
    {"query_start", Kind::count, Fact::extent, [](const Result& r, Text& t) { t << r.query_start(); }},
    {"query_end", Kind::count, Fact::extent, [](const Result& r, Text& t) { t << r.query_end(); }},
    {"target_start", Kind::count, Fact::extent, [](const Result& r, Text& t) { t << r.alignment().target_start; }},
    {"target_end", Kind::count, Fact::extent, [](const Result& r, Text& t) { t << r.alignment().target_end; }},
    {"cigar", Kind::text, Fact::cigar, write_cigar},
    {"matches", Kind::count, Fact::counts, [](const Result& r, Text& t) { t << r.alignment().matches; }},
    {"mismatches", Kind::count, Fact::counts, [](const Result& r, Text& t) { t << r.alignment().mismatches; }},
    {"gap_opens", Kind::count, Fact::gap_opens, [](const Result& r, Text& t) { t << r.alignment().gap_opens; }},
    {"gap_columns", Kind::count, Fact::counts, [](const Result& r, Text& t) { t << r.alignment().gap_columns; }},
    {"alignment_length", Kind::count, Fact::counts, [](const Result& r, Text& t) { t << r.alignment().columns(); }},
    {"query_aligned", Kind::text, Fact::cigar, or_star<write_gapped_query>},
    {"target_aligned", Kind::text, Fact::cigar, or_star<write_gapped_target>},
    {"positives", Kind::count, Fact::positives, [](const Result& r, Text& t) { t << r.positives(); }},
    {"snps", Kind::count, Fact::cigar, [](const Result& r, Text& t) { t << r.snps(); }, Modes::dna},
    {"differences", Kind::text, Fact::cigar, or_star<write_differences>},
    {"identity", Kind::ratio, Fact::identity, [](const Result& r, Text& t) { t << Fixed<6>{r.identity()}; }},
    {"query_coverage", Kind::ratio, Fact::extent,
     [](const Result& r, Text& t) { t << coverage(r.query_start(), r.query_end(), r.query_length()); }},
    {"target_coverage", Kind::ratio, Fact::extent,
     [](const Result& r,
        Text& t) { t << coverage(r.alignment().target_start, r.alignment().target_end, r.target_length()); }},
    {"evalue", Kind::number, Fact::score,
     [](const Result& r, Text& t) { t << Real{r.evalue(), std::chars_format::general, 3}; }, Modes::significant},
    {"bit_score", Kind::number, Fact::score,
     [](const Result& r, Text& t) { t << Real{r.bit_score(), std::chars_format::fixed, 1}; }, Modes::significant},
    {"lcs", Kind::text, Fact::cigar, write_common_subsequence, Modes::lcs},
    {"cluster", Kind::count, Fact::records, [](const Result& r, Text& t) { t << r.cluster() + 1; }},
    {"cluster_size", Kind::count, Fact::records, [](const Result& r, Text& t) { t << r.membership().cluster_size; }},
});

consteval const Column& named(std::string_view name) { return *std::ranges::find(kColumns, name, &Column::name); }

/// Lines whose columns are known when compiling. They take half the time of those that call each column in turn.
template <auto WriteFirst, auto... WriteOthers>
struct InlinedLines {
  static bool have(std::span<const Column> columns) {
    return std::ranges::equal(columns, std::array{WriteFirst, WriteOthers...}, {}, &Column::write);
  }

  [[gnu::flatten]] static void write(const QueryResults& query, Text& output) {
    Text text = std::move(output);
    for (const ScoredPair pair : query.pairs) {
      const Result result(query.results, pair);
      WriteFirst(result, text);
      (WriteOthers(result, text << '\t'), ...);
      text << '\n';
    }
    output = std::move(text);
  }
};

template <auto... WriteValues>
using DefaultLines = InlinedLines<named("query").write, named("target").write, named("query_length").write,
                                  named("target_length").write, WriteValues...>;

/// A mode's default columns, without or with those that --align adds.
template <auto... WriteValues>
WriteLines* default_lines(std::span<const Column> columns) {
  using Aligned =
      DefaultLines<WriteValues..., named("query_start").write, named("query_end").write, named("target_start").write,
                   named("target_end").write, named("identity").write, named("cigar").write>;
  if (DefaultLines<WriteValues...>::have(columns)) return DefaultLines<WriteValues...>::write;
  return Aligned::have(columns) ? Aligned::write : nullptr;
}

}  // namespace

std::span<const Column> all_columns() { return kColumns; }

const Column& find_column(std::string_view name, const Scoring& scoring) {
  const auto* column = std::ranges::find(kColumns, name, &Column::name);
  if (column == kColumns.end()) {
    std::string message = "there is no column " + quote(name) + "; choose from";
    for (const Column& known : kColumns) (message += ' ') += known.name;
    throw UsageError(message);
  }
  const std::string wanted = "the column " + quote(name);
  if (column->modes == Modes::significant) require_significance(scoring, wanted);
  if (column->modes == Modes::dna && scoring.alphabet.kind() != AlphabetKind::dna) {
    throw UsageError(wanted + " is for DNA; use mismatches");
  }
  if (column->modes == Modes::lcs && scoring.scheme.mode != Mode::lcs) throw UsageError(wanted + " needs -m lcs");
  if (column->modes == Modes::unit_costs && !scoring.scheme.bit_parallel()) {
    throw UsageError(wanted + " needs -m lcs, -m edit or -m hamming; for global and local, use identity");
  }
  return *column;
}

void require_significance(const Scoring& scoring, const std::string& wanted) {
  if (scoring.significance) return;
  if (!scoring.scheme.local()) throw UsageError(wanted + " needs -m local");
  if (scoring.scheme.two_gap_costs())
    throw UsageError(wanted + " needs a single gap cost; no statistics are known for two");
  throw UsageError(wanted +
                   " needs a scoring whose statistics are known: " + Significance::alternatives(scoring.system) +
                   "; with others, write tsv or paf, and choose rows with --min-score");
}

WriteLines* inlined_lines(std::span<const Column> columns) {
  if (WriteLines* lcs = default_lines<named("score").write, named("similarity").write>(columns)) return lcs;
  if (WriteLines* edit = default_lines<named("distance").write, named("similarity").write>(columns)) return edit;
  return default_lines<named("score").write>(columns);
}

std::string value_column(const OutputOptions& options, const Scoring& scoring) {
  return options.value.value_or(scoring.scheme.bit_parallel() ? "similarity" : "identity");
}

}  // namespace pairwave
