// What the command line cannot aim at: the seams between buffers, and limits made small.
#include <gmock/gmock.h>

#include "core/input/parser.hpp"
#include "tests/engine/error_of.hpp"

namespace pairwave::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A multiple of any size in which a reader is likely to read.
constexpr size_t kSeam = size_t{1} << 20;

std::vector<std::string> lines_of(const std::string& text) {
  LineReader reader(bytes_of("text", text));
  std::vector<std::string> lines;
  bool continues = false;
  for (std::string_view piece; reader.next(piece); continues = reader.unfinished()) {
    (continues ? lines.back() : lines.emplace_back()).append(piece);
  }
  EXPECT_EQ(reader.number(), lines.size());
  return lines;
}

std::vector<RawRecord> records_of(const std::string& text, const ParserOptions& options = {}) {
  const auto parser = make_parser(bytes_of("text", text), options);
  std::vector<RawRecord> records;
  for (RawRecord record; parser->next(record);) records.push_back(record);
  return records;
}

std::string refusal_of(const std::string& text, const ParserOptions& options = {}) {
  return error_of<InputError>([&] { records_of(text, options); });
}

std::string sam_line(const std::string& bases, const std::string& qualities) {
  return "r\t4\t*\t0\t0\t*\t*\t0\t0\t" + bases + '\t' + qualities + '\n';
}

TEST(Lines, EveryEndIsOneEnd) {
  EXPECT_THAT(lines_of("a\nb\r\nc\rd\r\r\n\ne"), ElementsAre("a", "b", "c", "d", "", "", "e"));
  EXPECT_THAT(lines_of(""), ElementsAre());
}

TEST(Lines, AnEndMayStraddleASeam) {
  for (const size_t length : {kSeam - 2, kSeam - 1, kSeam, kSeam + 1, kSeam + 2, 3 * kSeam - 1}) {
    const std::string first(length, 'A');
    EXPECT_TRUE(lines_of(first + "\r\nb") == std::vector<std::string>({first, "b"})) << length;
    EXPECT_TRUE(lines_of(first) == std::vector<std::string>({first})) << length;
  }
}

TEST(Lines, ASurrogatePairMayStraddleASeam) {
  std::string text = "\xff\xfe";
  while (text.size() < kSeam - 2) text += {'a', '\0'};
  const std::vector<std::string> lines = lines_of(text + "\x3e\xd8\xec\xdd");
  ASSERT_EQ(lines.size(), 1);
  EXPECT_TRUE(lines[0] == std::string(kSeam / 2 - 2, 'a') + "\xf0\x9f\xa7\xac");
  EXPECT_THAT(error_of<InputError>([&] { lines_of(text + "\x3e\xd8"); }), HasSubstr("UTF-16"));
}

TEST(Parsers, ALineMayBeLongerThanTheBuffer) {
  const std::string bases(3 * kSeam, 'C');
  const std::string qualities(bases.size(), '@');
  const std::array texts = {">r\n" + bases + "\n", "@r\n" + bases + "\n+\n" + qualities + "\n",
                            sam_line(bases, qualities)};
  for (const std::string& text : texts) {
    const std::vector<RawRecord> records = records_of(text + text);
    ASSERT_EQ(records.size(), 2);
    EXPECT_TRUE(records[1].text == bases);
    EXPECT_TRUE(records[1].qualities == (text[0] == '>' ? "" : qualities));
  }
}

TEST(Parsers, AHeaderMayHaveOneMebibyte) {
  for (const auto& [mark, rest] : {std::pair(">", "\nA\n"), std::pair("@", "\nA\n+\nI\n")}) {
    EXPECT_EQ(records_of(mark + std::string(kSeam, 'x') + rest).at(0).name.size(), kSeam);
    EXPECT_THAT(refusal_of(mark + std::string(kSeam + 1, 'x') + rest), HasSubstr("line 1: the header is over"));
  }
}

TEST(Parsers, OnlyResiduesCountTowardsTheLimit) {
  const ParserOptions options = {.max_residues = 8, .large = 2};
  EXPECT_EQ(records_of(">a\n1 ACGT --\n5 ACGT\n>b\nACGTACGT\n", options).size(), 2);
  for (const std::string& text :
       {std::string(">r\nACGTA\nCGTA\n"), std::string("@r\nACGTACGTA\n+\nIIIIIIIII\n"), sam_line("ACGTACGTA", "*")}) {
    EXPECT_THAT(refusal_of(text, options), HasSubstr("'r' is over the limit of 8 residues"));
  }
}

TEST(Parsers, MeasuringCountsAShortLastLine) {
  const ParserOptions options = {.max_residues = 8, .large = 4, .measure_only = true};
  EXPECT_THAT(refusal_of(">r\nACGTACGT\nA\n", options), HasSubstr("over the limit"));
}

TEST(Parsers, TokensCountTowardsTheLimitAsWords) {
  const ParserOptions options = {.tokens = true, .max_residues = 3, .large = 2};
  EXPECT_EQ(records_of(">a\ndnaA  dnaN\nrecF\n", options).size(), 1);
  EXPECT_THAT(refusal_of(">a\n1 2\n3\n4\n", options), HasSubstr("over the limit"));
}

}  // namespace
}  // namespace pairwave::test
