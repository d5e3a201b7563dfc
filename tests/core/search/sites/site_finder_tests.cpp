#include "core/search/sites/site_finder.hpp"

#include <gtest/gtest.h>

#include "tests/support/random_records.hpp"

namespace pairwave::test {
namespace {

TEST(SiteFinder, ARouteThatScansFailsWithoutItsScanner) {
  const Scoring scoring({.mode = Mode::edit, .free_ends = FreeEnds::target}, AlphabetKind::dna);
  Random random(1);
  const Records records = records_with({random.letters(20)});
  const search::Patterns patterns(scoring, records, {.max_distance = 1}, {});
  search::Route route;
  route.strategy.scanned.add(patterns, 0, 1, 20);
  search::SiteFinder finder(patterns, {});
  EXPECT_THROW(finder.find({&route, nullptr, true}, {}, SIZE_MAX), DeviceError);
}

}  // namespace
}  // namespace pairwave::test
