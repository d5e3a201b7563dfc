#include "core/shards/settings.hpp"

#include <bit>
#include <numeric>

#include "core/options/options.hpp"

namespace pairwave {

Settings settings_of(const Job& job, const Scoring& scoring) {
  Job effective = job;
  effective.scoring = scoring.options;
  effective.input.alphabet = scoring.alphabet.kind();
  effective.output.format = format_of(job.output).name;
  effective.rows.top_by = job.rows.top_by.value_or(Rank::score);
  Settings settings;
  for (const OptionGroup& group : job_options()) {
    for (const Option& option : group.options) {
      const std::optional<std::string> value = option.field.spell(effective);
      if (value && option.effect == Effect::results) settings[option.name] = *value;
      // What the file holds is in the part's fingerprints.
      if (value && option.effect == Effect::content) settings[option.name] = "";
    }
  }
  return settings;
}

// Nothing below may ever change, and a new option needs no line here.
Fingerprint fingerprint_of_release_0_1(const Job& job, const Scoring& scoring) {
  Fingerprint print;
  const auto add = [&](auto... values) { (print.add(static_cast<int64_t>(values)), ...); };
  const Scheme& scheme = scoring.scheme;
  add(job.command, job.input.list.has_value(), scoring.alphabet.kind(), scoring.unit, scoring.identity,
      scoring.both_strands, scheme.mode, scheme.free_query.any(), scheme.free_target.any(), scheme.gap_open,
      scheme.gap_extend);
  for (int a = 0; a < scheme.symbols; ++a) {
    add(scheme.equal[a]);
    for (int b = 0; b < scheme.symbols; ++b) add(scheme.score[a][b]);
  }

  const SelectionOptions& rows = job.rows;
  for (const auto& bound :
       {rows.min_score, rows.min_similarity, rows.min_identity, rows.min_query_coverage, rows.min_target_coverage}) {
    const int64_t common = bound ? std::gcd(bound->top, bound->bottom) : 1;
    add(bound ? bound->top / common : 0, bound ? bound->bottom / common : 0);
  }
  add(rows.max_distance.value_or(-1), std::bit_cast<int64_t>(rows.max_evalue.value_or(-1)), rows.top.value_or(0),
      rows.top_by.value_or(Rank::score), rows.keep_ties, rows.keep_unmatched, job.output.align, job.output.header);
  print.add(format_of(job.output).name).add(job.output.value.value_or(""));
  for (const std::string& column : job.output.columns) print.add(column);

  // A job with a later option is foreign to every part of that release.
  constexpr std::string_view kKnown =
      " alphabet literal list mode free-ends match mismatch matrix gap-open gap-extend ambiguous strand format align"
      " columns no-header value identity min-score max-distance min-similarity min-identity min-query-coverage"
      " min-target-coverage max-evalue top top-by keep-ties keep-unmatched ";
  for (const auto& [name, value] : settings_of(job, scoring)) {
    // So is one with a single free end, or with two gap costs.
    const bool later_value =
        (name == "free-ends" || name.starts_with("gap-")) && value.find_first_of("-,") != std::string::npos;
    if (later_value || kKnown.find(' ' + name + ' ') == std::string_view::npos) print.add(name).add(value);
  }
  return print;
}

bool was_wrong_in_release_0_1(const Job& job, const Scoring& scoring, const Format& format) {
  const bool evalues = job.rows.max_evalue || format_of(job.output).name == "blast6" || job.output.value == "evalue" ||
                       std::ranges::count(job.output.columns, "evalue") > 0;
  return (evalues && scoring.scheme.local()) || (job.rows.top && format.writes_mapping_quality());
}

}  // namespace pairwave
