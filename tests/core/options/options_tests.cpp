// What follows from the table of options, for every option that it has.
#include <gmock/gmock.h>

#include "core/options/options.hpp"
#include "core/shards/job_record.hpp"

namespace pairwave::test {
namespace {

/// A value that the option takes, and that is not its default.
std::string unusual_value(const Option& option) {
  using enum Value::Kind;
  const std::map<Value::Kind, std::string> by_kind = {{whole, "7"},   {number, "7"},       {costs, "7"},
                                                      {ratio, "0.5"}, {ratios, "0.5,0.5"}, {path, "PAM30"},
                                                      {size, "9M"},   {region, "1:9"}};
  if (option.name == "device") return "gpu:1";
  if (option.name == "shard") return "1/2";
  if (option.name == "alphabet") return "protein";
  if (option.name == "mode") return "global";
  if (by_kind.contains(option.value.kind)) return by_kind.at(option.value.kind);
  return option.value.choices.empty() ? "x" : option.value.choices.back();
}

OptionValues settings_for(const Job& job) { return values_of(settle(job, {})); }

TEST(Options, AShardRecordsExactlyThoseThatChangeResults) {
  const std::set<std::string> harmless = {"output",     "device", "kernel", "threads", "memory",          "shard",
                                          "exhaustive", "verify", "stats",  "multiqc", "representatives", "counts"};
  const Job plain = {.scoring = {.mode = Mode::local}};
  for (const OptionGroup& group : job_options()) {
    for (const Option& option : group.options) {
      Job job = plain;
      option.field.parse(job, unusual_value(option));
      EXPECT_TRUE(option.field.spell(job)) << option.name;
      EXPECT_FALSE(option.field.spell(Job())) << option.name;
      const auto values = [](const Job& own) { return values_of({.job = own, .scoring = {{}, AlphabetKind::dna}}); };
      EXPECT_EQ(values(job) == values(plain), harmless.contains(option.name)) << option.name;
    }
  }
}

TEST(Options, ADefaultEqualsTheSameValueTypedOut) {
  const Job needle = {.scoring = {.preset = Preset::needle}};
  const Job typed_out = {.input = {.alphabet = AlphabetKind::dna},
                         .scoring = {.mode = Mode::global,
                                     .free_ends = FreeEnds::both,
                                     .gap_open = 19,
                                     .gap_extend = 1,
                                     .matrix = "ednafull",
                                     .strands = Strands::forward,
                                     .identity = Identity::full},
                         .output = {.format = "tsv"}};
  EXPECT_EQ(settings_for(needle), settings_for(typed_out));
}

}  // namespace
}  // namespace pairwave::test
