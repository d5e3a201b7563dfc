#include "core/shards/job_record.hpp"

#include "core/options/options.hpp"

namespace pairwave {

OptionValues values_of(const Settings& settings) {
  Job job = settings.job;
  job.rows.top_by = job.rows.top_by.value_or(Rank::score);
  OptionValues values;
  for (const OptionGroup& group : job_options()) {
    for (const Option& option : group.options) {
      const std::optional<std::string> value = option.field.spell(job);
      if (value && option.effect == Effect::results) values[option.name] = *value;
      // What the file holds is in the part's fingerprints.
      if (value && option.effect == Effect::content) values[option.name] = "";
    }
  }
  return values;
}

Fingerprint fingerprint_of(const Settings& settings) {
  Fingerprint print;
  print.add(static_cast<int64_t>(settings.job.command))
      .add(static_cast<int64_t>(settings.floor))
      .add(settings.scoring.unit);
  for (const auto& [name, value] : values_of(settings)) print.add(name).add(value);
  for (const auto& row : settings.scoring.scheme.score) {
    for (const int score : row) print.add(score);
  }
  return print;
}

}  // namespace pairwave
