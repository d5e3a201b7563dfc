// A libFuzzer target for each parser, chosen with --target=NAME. They share a program to save build time.
// A refusal is a fine answer to any input. A crash, a hang, another exception or a broken promise is a finding.
#include <sys/mman.h>
#include <unistd.h>

#include <iostream>
#include <map>
#include <sstream>

#include "core/input/input.hpp"
#include "core/input/name_list.hpp"
#include "core/options/options.hpp"
#include "core/options/settings.hpp"
#include "core/shards/part_file.hpp"
#include "plugin/cli/arguments.hpp"

namespace pairwave::fuzz {
namespace {

void require(bool promise, const char* what) {
  if (promise) return;
  std::cerr << "broken promise: " << what << '\n';
  std::abort();
}

void ignore(const std::string& /*warning*/) {}

/// A path, so that the bytes also go through the recognition of compressed files.
std::string path_with(std::string_view bytes) {
  static const int descriptor = memfd_create("input", 0);
  require(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
          "the input is stored");
  return "/proc/self/fd/" + std::to_string(descriptor);
}

void read_records(std::string_view bytes, const ParserOptions& options) {
  const bool tokens = options.tokens;
  static Context context({.threads = 1}, ignore);
  Input input(path_with(bytes), options);
  const AlphabetKind letters = input.survey().is_unlike_dna() ? AlphabetKind::protein : AlphabetKind::dna;
  Alphabet alphabet(tokens ? AlphabetKind::tokens : letters);
  input.start(alphabet, {.encoding = {.qualities = true, .headers = true, .tags = true}, .fingerprint = true}, context);
  const Records records = input.hold()->records();
  for (uint32_t k = 0; k < records.size(); ++k) {
    const std::string_view name = records.names[k];
    const std::string_view qualities = records.qualities[k];
    require(!name.empty() && name.find_first_of(" \t\r\n") == std::string_view::npos, "a name fits in a column");
    require(records.headers[k].find_first_of("\t\r\n") == std::string_view::npos, "a header fits in a column");
    require(qualities.empty() || std::ssize(qualities) == records.length(k), "each base has a quality");
    require(std::ranges::all_of(qualities, [](char c) { return c >= '!' && c <= '~'; }), "qualities are legible");
    for (int at = 0; at < records.length(k); ++at) {
      require(tokens || records.sequences.symbols(k)[at] < alphabet.letters().size(), "symbols are in the alphabet");
      require(!alphabet.spell(records.sequences.symbols(k), at).empty(), "a symbol has a spelling");
    }
  }
}

void sequences(std::string_view bytes) { read_records(bytes, {}); }
void table(std::string_view bytes) {
  read_records(bytes, {.lines = true, .sequence_column = "seq", .name_column = "id"});
}
void tokens(std::string_view bytes) { read_records(bytes, {.tokens = true}); }

void name_list(std::string_view bytes) {
  Records records;
  for (const char* name : {"a", "b", "a,b", "c;d", "\"e\""}) {
    records.names.add(name);
    records.sequences.add({}, 0);
  }
  NameList list(bytes_of("list", std::string(bytes)), records, records, ignore);
  while (const auto entry = list.next()) {
    require(entry->query < records.size() && entry->target < records.size(), "an entry names records");
  }
}

void matrix(std::string_view bytes) {
  const bool dna = bytes.find_first_of(Alphabet::kProteinOnly) == std::string_view::npos;
  const Job job = {.scoring = {.mode = Mode::global, .matrix = path_with(bytes)}};
  const Scoring scoring = settle(job, {dna ? AlphabetKind::dna : AlphabetKind::protein}).scoring;
  require(scoring.scheme.best_score <= 2000 && scoring.scheme.worst_score >= -2000, "scores are at most 1000");
}

/// No mutation would get past a checksum, so each frame's is set right.
std::string with_right_checksums(std::string part) {
  constexpr size_t kFirstFrame = std::string_view("pairwave part\n").size() + sizeof(uint64_t);
  constexpr size_t kFrameHead = 1 + sizeof(uint64_t);
  Fingerprint checksum;
  for (size_t at = kFirstFrame; at + kFrameHead + sizeof(uint64_t) <= part.size();) {
    uint64_t size = 0;
    std::memcpy(&size, &part[at + 1], sizeof size);
    if (size > part.size() - at - kFrameHead - sizeof(uint64_t)) break;
    const uint64_t value = checksum.add(part[at]).add(std::string_view(part).substr(at + kFrameHead, size)).value();
    std::memcpy(&part[at + kFrameHead + size], &value, sizeof value);
    at += kFrameHead + size + sizeof value;
  }
  return part;
}

void part_file(std::string_view bytes) {
  merge({.parts = {path_with(with_right_checksums(std::string(bytes)))},
         .output = "/dev/null",
         .reports = {.stats = "/dev/null", .multiqc = "/dev/null"},
         .threads = 1},
        ignore);
}

/// Numbers, sizes, shards and every other value. Nothing is run, so no word is opened as a file.
void options(std::string_view bytes) {
  std::istringstream text{std::string(bytes)};
  const Job job = cli::parse_arguments({std::istream_iterator<std::string>(text), {}}, Command::cross).job;
  check(job);
  const Fraction identity = job.rows.min_identity.value_or(Fraction());
  require(identity.top >= 0 && identity.top <= identity.bottom && identity.bottom > 0, "a ratio is from 0 to 1");
  require(job.run.threads.value_or(1) > 0 && job.run.device <= DeviceKind::gpu, "the run options are in range");
}

void (*target)(std::string_view) = nullptr;

}  // namespace
}  // namespace pairwave::fuzz

// NOLINTBEGIN(readability-non-const-parameter): libFuzzer declares these.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  using namespace pairwave::fuzz;
  const std::map<std::string, decltype(target)> targets = {
      {"--target=sequences", sequences}, {"--target=tokens", tokens}, {"--target=table", table},
      {"--target=name_list", name_list}, {"--target=matrix", matrix}, {"--target=part_file", part_file},
      {"--target=options", options}};
  for (const char* word : std::span(*argv, *argc)) {
    if (targets.contains(word)) target = targets.at(word);
  }
  require(target != nullptr, "--target names a parser");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace pairwave;
  try {
    fuzz::target({reinterpret_cast<const char*>(data), size});
  } catch (const InputError& error) {
    fuzz::require(*error.what() != '\0', "a refusal has a message");
  } catch (const UsageError& error) {
    fuzz::require(*error.what() != '\0', "a refusal has a message");
  }
  return 0;
}
// NOLINTEND(readability-non-const-parameter)
