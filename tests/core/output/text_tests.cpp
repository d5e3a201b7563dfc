#include <gtest/gtest.h>

#include "core/output/text.hpp"
#include "core/scoring/numbers.hpp"
#include "core/system/messages.hpp"

namespace pairwave::test {
namespace {

std::string exactly(std::string_view text) {
  const std::optional<Fraction> value = parse_decimal(text);
  return value ? std::to_string(value->top) + '/' + std::to_string(value->bottom) : "refused";
}

TEST(Numbers, DecimalsAreExact) {
  EXPECT_EQ(exactly("0.97"), "97/100");
  EXPECT_EQ(exactly(".5"), "5/10");
  EXPECT_EQ(exactly("-9."), "-9/1");
  EXPECT_EQ(exactly("+1.5E+3"), "1500/1");
  EXPECT_EQ(exactly("1e-3"), "1/1000");
  EXPECT_EQ(exactly("0.30000000000000004"), "30000000000000004/100000000000000000");
}

TEST(Numbers, AnythingElseIsRefused) {
  for (const char* text : {"", ".", "-", "e3", "1e", "1e+-3", "1..2", "0,5", "1 ", "0x10", "nan", "inf", "--1", "1e19",
                           "99999999999999999999", "1e-99999999999"}) {
    EXPECT_EQ(exactly(text), "refused") << text;
  }
}

TEST(Numbers, ScoresAreHalvesUpToAThousand) {
  EXPECT_EQ(parse_halves("9.5"), 19);
  EXPECT_EQ(parse_halves("-1000"), -2000);
  EXPECT_EQ(parse_halves("1000.5"), std::nullopt);
  EXPECT_EQ(parse_halves("0.25"), std::nullopt);
}

TEST(Numbers, RatiosRoundToSixDecimals) {
  Text text;
  for (const Fraction ratio : {Fraction{0, 1}, {2, 3}, {1, 1}, {1'999'999'999, 2'000'000'000}, {1, 1'000'000}}) {
    text << Fixed<6>{ratio} << ' ';
  }
  EXPECT_EQ(text.view(), "0.000000 0.666667 1.000000 1.000000 0.000001 ");
}

TEST(Messages, ShowOnlyWhatATerminalWouldNotObey) {
  EXPECT_EQ(printable("M\xc3\xbcller \xf0\x9f\xa7\xac"), "M\xc3\xbcller \xf0\x9f\xa7\xac");
  EXPECT_EQ(printable("\x1b[2J\a\x7f\n"), R"(\x1b[2J\x07\x7f\x0a)");
  EXPECT_EQ(printable("\xc2\x9b \x9b \xc3"), R"(\xc2\x9b \x9b \xc3)");
  // Too long a spelling of ESC, which a lax terminal would still decode.
  EXPECT_EQ(printable("\xe0\x80\x9b \xf0\x80\x80\x9b"), R"(\xe0\x80\x9b \xf0\x80\x80\x9b)");
  EXPECT_EQ(quote(std::string(500, 'a')), '\'' + std::string(100, 'a') + "...'");
}

}  // namespace
}  // namespace pairwave::test
