// What the command line cannot aim at: parts whose checksums are right, but whose numbers are not.
#include <gmock/gmock.h>

#include "core/shards/part_file.hpp"
#include "tests/support/error_of.hpp"

namespace pairwave::test {
namespace {

std::string bytes_of_number(uint64_t number) { return {reinterpret_cast<const char*>(&number), sizeof number}; }

/// Reads a part without rows, whose head and tail hold these numbers.
PartTail tail_of_part(const std::string& job, const std::string& cells) {
  const std::string head = R"({"shard":1,"shards":1,"format":"tsv","assembly":"none","job":)" + job + "}";
  const std::string tail =
      R"({"input":1,"queries":0,"column":"score","scale":1,"counts":[],"figures":{"command":"all","mode":"lcs",)"
      R"("alphabet":"dna","device":"cpu","hardware":"","kernels":[],"threads":1,"pairs":0,"rows":0,"verified":0,)"
      R"("seconds":0.5,"kernel_seconds":2e-5,"cells":)" +
      cells + "}}";
  std::string part = "pairwave part\n" + bytes_of_number(1);
  Fingerprint checksum;
  for (const auto& [kind, payload] : {std::pair('H', head), std::pair('F', std::string()), std::pair('E', tail)}) {
    part += kind + bytes_of_number(payload.size()) + payload + bytes_of_number(checksum.add(kind).add(payload).value());
  }
  PartReader reader(bytes_of("part", part));
  EXPECT_FALSE(reader.next());
  return reader.tail();
}

TEST(PartFile, HoldsTheLargestIntegersAndRealDurations) {
  const std::string largest = std::to_string(UINT64_MAX);
  const PartTail tail = tail_of_part(largest, largest);
  EXPECT_EQ(tail.summary.cells, UINT64_MAX);
  EXPECT_EQ(tail.summary.seconds, 0.5);
}

TEST(PartFile, IsDamagedIfAnIntegerIsTooLargeOrReal) {
  for (const char* number : {"18446744073709551616", "1e30", "-0.5"}) {
    EXPECT_THAT(error_of<InputError>([&] { tail_of_part(number, "1"); }), testing::HasSubstr("is damaged"));
    EXPECT_THAT(error_of<InputError>([&] { tail_of_part("1", number); }), testing::HasSubstr("is damaged"));
  }
}

}  // namespace
}  // namespace pairwave::test
