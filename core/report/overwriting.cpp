#include "core/report/overwriting.hpp"

#include <filesystem>

#include "core/input/record_reader.hpp"
#include "core/input/survey.hpp"
#include "core/options/commands.hpp"
#include "core/report/multiqc.hpp"

namespace pairwave {
namespace {

namespace fs = std::filesystem;

/// Whether writing to `a` would destroy `b`. Devices and pipes can be shared.
bool overwrites(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  return fs::weakly_canonical(fs::absolute(a, error), error) == fs::weakly_canonical(fs::absolute(b, error), error);
}

/// What an existing file holds. Each kind is less likely to be pairwave's own than the one before.
enum class Content : uint8_t {
  no_sequences,
  representatives,  ///< FASTA with a line for each sequence, and a size as the end of each name.
  results,          ///< Any other FASTA with such lines and no descriptions, or SAM or BAM.
  other_sequences,
};

Content content_of_fasta(LineReader& lines) {
  constexpr uint64_t kLinesThatTell = 200;
  Content content = Content::no_sequences;
  for (std::string_view line; lines.number() < kLinesThatTell && lines.next(line);) {
    if (!line.starts_with('>')) return content == Content::no_sequences ? content : Content::other_sequences;
    if (line.find(' ') != line.npos) return Content::other_sequences;
    const bool has_size = line.substr(0, line.find_last_not_of("0123456789") + 1).ends_with(";size=");
    content = std::max(content, has_size ? Content::representatives : Content::results);
    if (lines.next(line)) lines.finish_line(line, [](std::string_view /*piece*/) {});
  }
  return content;
}

Content content_of(const std::string& path, ParserOptions parsing) {
  if (std::error_code error; !fs::is_regular_file(path, error) || path.starts_with("/dev/"))
    return Content::no_sequences;
  parsing.warn = ParserOptions().warn;
  parsing.lines = parsing.lines && !parsing.tokens;  // Any text would pass for lines of tokens.
  try {
    ParsedFile file(open_bytes(path), parsing);
    if (&file.format == &kFasta) return content_of_fasta(file.lines);
    if (&file.format == &kFastq) return Content::other_sequences;
    if (&file.format == &kSam || &file.format == &kBam) return Content::results;
    // A table may be the results of an earlier run, and one of ours may have a column of any name.
    Survey survey(path, parsing.tokens);
    survey.take(*file.parser);
    return survey.letters() > 0 ? Content::results : Content::no_sequences;
  } catch (const InputError&) {
    return Content::no_sequences;
  }
}

}  // namespace

void check_outputs(const Job& job, const ParserOptions& parsing) {
  struct Output {
    std::string_view option;
    std::optional<std::string> path;
    Content own;
  };
  // The files that the job reads, and then those that it writes.
  std::vector<std::string> taken = job.input.literal ? std::vector<std::string>() : job.input.files;
  for (const auto& path : {job.input.list, job.scoring.matrix}) {
    if (path) taken.push_back(*path);
  }
  std::ranges::replace(taken, "-", "/dev/stdin");
  const size_t inputs = taken.size();

  std::vector<Output> outputs = {{"`-o`", job.output.path, Content::results},
                                 {"`--representatives`", job.cluster.representatives, Content::representatives},
                                 {"`--counts`", counts_path(job)},
                                 {"`--stats`", job.reports.stats}};
  for (const std::string& path : multiqc_paths(job.reports.multiqc)) outputs.push_back({"`--multiqc`", path});

  for (const auto& [option, given, own] : outputs) {
    if (!given) continue;
    const std::string path = *given == "-" ? "/dev/stdout" : *given;
    for (size_t k = 0; k < taken.size(); ++k) {
      if (!overwrites(path, taken[k]) && !(path == "/dev/stdout" && taken[k] == path)) continue;
      throw UsageError(k < inputs ? "the output " + quote(path) + " is also an input; choose another name"
                                  : "two outputs would go to " + quote(path) + "; give each a file of its own");
    }
    if (content_of(path, parsing) > own) {
      throw UsageError(std::string(option) + " would replace the sequences in " + quote(path) +
                       "; give it a name of its own, or delete that file first");
    }
    taken.push_back(path);
  }
}

}  // namespace pairwave
