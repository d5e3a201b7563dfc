// What follows from the table of options, for every option that it has.
#include <gmock/gmock.h>

#include "core/options/options.hpp"
#include "core/shards/job_record.hpp"

namespace pairwave::test {
namespace {

/// A value that the option takes, and that is not its default.
std::string unusual_value(const Option& option) {
  const std::map<std::string, std::string> by_kind = {
      {"N", "7"},        {"K", "7"},     {"RATIO", "0.5"}, {"E", "1e-3"},  {"NAME", "x"},
      {"FILE", "PAM30"}, {"SIZE", "9M"}, {"I/N", "1/2"},   {"A:B", "1:9"}, {"N[,N]", "7"}};
  if (option.name == "alphabet") return "protein";
  if (option.name == "mode") return "global";
  if (by_kind.contains(option.value)) return by_kind.at(option.value);
  return option.value.substr(option.value.rfind('|') + 1);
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
