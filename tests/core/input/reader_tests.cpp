// What the command line cannot aim at: the seams between chunks, and limits made small.
#include <gmock/gmock.h>

#include <random>

#include "core/input/record_reader.hpp"
#include "core/input/survey.hpp"
#include "core/input/texts.hpp"
#include "tests/support/error_of.hpp"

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

struct Spelled {
  std::string name;
  std::string text;
  std::string qualities;

  bool operator==(const Spelled&) const = default;
};

struct Reading {
  Encoder::Options options = {.qualities = true};
  int threads = 1;
  AlphabetKind kind = AlphabetKind::dna;
};

std::vector<Spelled> records_of(const std::string& text, const Reading& reading = {}) {
  ThreadPool pool(reading.threads);
  Alphabet alphabet(reading.kind);
  RecordReader reader(bytes_of("text", text), {}, alphabet, reading.options, pool, kSeam);
  std::vector<Spelled> records;
  while (const Block block = reader.next()) {
    for (uint32_t k = 0; k < block->size(); ++k) {
      Spelled& record = records.emplace_back(Spelled{std::string(block->names[k])});
      record.qualities = block->qualities.or_empty(k);
      for (int at = 0; at < block->length(k); ++at) record.text += alphabet.spell(block->sequences.symbols(k), at);
    }
  }
  return records;
}

std::string refusal_of(const std::string& text, const Reading& reading = {}) {
  return error_of<InputError>([&] { records_of(text, reading); });
}

std::string sam_line(const std::string& bases, const std::string& qualities, const std::string& name = "r") {
  return name + "\t4\t*\t0\t0\t*\t*\t0\t0\t" + bases + '\t' + qualities + '\n';
}

TEST(Lines, EveryEndIsOneEnd) {
  EXPECT_THAT(lines_of("a\nb\r\nc\rd\r\r\n\ne"), ElementsAre("a", "b", "c", "d", "", "", "e"));
  EXPECT_THAT(lines_of(""), ElementsAre());
}

TEST(Lines, AnEndMayStraddleASeam) {
  for (const size_t length : {kSeam - 2, kSeam - 1, kSeam, kSeam + 1, kSeam + 2, 3 * kSeam - 1}) {
    const std::string first(length, 'A');
    EXPECT_TRUE(lines_of(first + "\r\nb") == std::vector<std::string>({first, "b"})) << length;
    EXPECT_TRUE(lines_of(first + "\r\n") == std::vector<std::string>({first})) << length;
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

TEST(Parsers, ALineMayBeLongerThanAChunk) {
  const std::string bases(3 * kSeam, 'C');
  const std::string qualities(bases.size(), '@');
  const std::array texts = {">r\n" + bases + "\n", "@r\n" + bases + "\n+\n" + qualities + "\n",
                            sam_line(bases, qualities)};
  for (const std::string& text : texts) {
    const std::vector<Spelled> records = records_of(text + text, {.threads = 3});
    ASSERT_EQ(records.size(), 2);
    EXPECT_TRUE(records[1].text == bases);
    EXPECT_TRUE(records[1].qualities == (text[0] == '>' ? "" : qualities));
  }
}

TEST(Parsers, ANoBreakSpaceOrATokenMayStraddleASeam) {
  const std::string start = ">r\n" + std::string(2 * kSeam - 4, 'A');
  EXPECT_EQ(records_of(start + "\xc2\xa0" + "C\n").at(0).text.size(), 2 * kSeam - 3);
  EXPECT_THAT(refusal_of(start + "\xc2\xa9\n"), HasSubstr("'\xc2\xa9'"));
  const std::string words = ">r\n" + std::string(2 * kSeam - 5, ' ') + "dnaA\n";
  const Reading one_token = {.options = {.large = 0, .max_residues = 1}, .kind = AlphabetKind::tokens};
  EXPECT_EQ(records_of(words, one_token).at(0).text, "dnaA");
}

TEST(Parsers, AHeaderMayHaveOneMebibyte) {
  for (const auto& [mark, rest] : {std::pair(">", "\nA\n"), std::pair("@", "\nA\n+\nI\n")}) {
    EXPECT_EQ(records_of(mark + std::string(kSeam, 'x') + rest).at(0).name.size(), kSeam);
    EXPECT_THAT(refusal_of(mark + std::string(kSeam + 1, 'x') + rest), HasSubstr("line 1: the header is over"));
  }
}

TEST(Parsers, OnlyResiduesCountTowardsTheLimit) {
  const Reading reading = {.options = {.large = 2, .max_residues = 8}};
  EXPECT_EQ(records_of(">a\n1 ACGT --\n5 ACGT\n>b\nACGTACGT\n", reading).size(), 2);
  for (const std::string& text :
       {std::string(">r\nACGTA\nCGTA\n"), std::string("@r\nACGTACGTA\n+\nIIIIIIIII\n"), sam_line("ACGTACGTA", "*")}) {
    EXPECT_THAT(refusal_of(text, reading), HasSubstr("'r' is over the limit of 8 residues"));
  }
}

TEST(Parsers, TokensCountTowardsTheLimitAsWords) {
  const Reading reading = {.options = {.large = 2, .max_residues = 3}, .kind = AlphabetKind::tokens};
  EXPECT_EQ(records_of(">a\ndnaA  dnaN\nrecF\n", reading).size(), 1);
  EXPECT_THAT(refusal_of(">a\n1 2\n3\n4\n", reading), HasSubstr("over the limit"));
}

TEST(Parsers, ASurveyRefusesALongRecordToo) {
  Survey survey("text", false, {}, 8);
  read_text({"r"}, "ACGT ACGT", survey);
  EXPECT_THAT(error_of<InputError>([&] { read_text({"r"}, "ACGTACGT\nA", survey); }), HasSubstr("over the limit"));
}

/// Many chunks of random reads, in each of the layouts that files have.
class ManyChunks : public testing::TestWithParam<std::string> {
 protected:
  ManyChunks() {
    std::minstd_rand random(3);
    for (int k = 0; text.size() < kSeam; ++k) {
      Spelled record = {"r" + std::to_string(k)};
      for (size_t length = random() % 90; record.text.size() < length;) {
        record.text += "ACGTN"[random() % 5];
        // Lines of such qualities often look like a header, or like the line before the qualities.
        if (!GetParam().starts_with("fasta")) record.qualities += "@+@+I"[random() % 5];
      }
      text += spell(record);
      records.push_back(std::move(record));
    }
  }

  static std::string spell(const Spelled& record) {
    const std::string end = GetParam().ends_with("crlf") ? "\r\n" : GetParam().ends_with("cr") ? "\r" : "\n";
    const size_t width = GetParam().ends_with("wrapped") ? 7 : SIZE_MAX / 2;
    const auto wrapped = [&](const std::string& letters) {
      std::string lines = letters.substr(0, width) + end;
      for (size_t at = width; at < letters.size(); at += width) lines += letters.substr(at, width) + end;
      return lines + (GetParam().ends_with("spaced") ? "\n; note\n" : "");
    };
    if (GetParam().starts_with("fasta")) return '>' + record.name + " more" + end + wrapped(record.text);
    if (GetParam() == "sam") return sam_line(record.text, record.qualities, record.name);
    return '@' + record.name + end + wrapped(record.text) + '+' + end + wrapped(record.qualities);
  }

  std::string text;
  std::vector<Spelled> records;
};

TEST_P(ManyChunks, GiveTheSameRecordsOnAnyThreads) {
  for (const int threads : {1, 4}) EXPECT_TRUE(records_of(text, {.threads = threads}) == records) << threads;
}

TEST_P(ManyChunks, GiveTheFirstFaultWithItsLine) {
  const std::string faulty = text + spell({"bad", "AC%", GetParam().starts_with("fasta") ? "" : "III"}) + text;
  const auto lines = std::ranges::count(text, GetParam().ends_with("cr") ? '\r' : '\n');
  EXPECT_THAT(refusal_of(faulty + faulty, {.threads = 4}),
              HasSubstr("line " + std::to_string(lines + 1) + ": record 'bad' has '%' at position 3"));
}

INSTANTIATE_TEST_SUITE_P(Layouts, ManyChunks,
                         testing::Values("fasta", "fasta_wrapped", "fasta_crlf", "fasta_cr", "fasta_spaced", "fastq",
                                         "fastq_wrapped", "fastq_crlf", "fastq_spaced", "sam"),
                         [](const auto& layout) { return layout.param; });

TEST(Parsers, OnlyTheFirstRecordWithGapsIsWarnedOf) {
  std::string text;
  for (int k = 0; k < 90'000; ++k) text += ">r" + std::to_string(k) + (k < 40'000 ? "\nACGT\n" : "\nAC-GT\n");
  std::vector<std::string> warnings;
  const Warn warn = [&](const std::string& message) { warnings.push_back(message); };
  EXPECT_EQ(records_of(text, {.options = {.warn_of_gaps = warn}, .threads = 4}).back().text, "ACGT");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("line 80001: record 'r40000' has gap")));
}

}  // namespace
}  // namespace pairwave::test
