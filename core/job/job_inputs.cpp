#include "core/job/job_inputs.hpp"

#include <filesystem>

namespace pairwave {
namespace {

bool is_typed_sequence(const std::string& word) {
  std::error_code error;
  return word.size() > 3 && word.find_first_not_of(Alphabet::kUsualInDna) == std::string::npos &&
         !std::filesystem::exists(word, error);
}

/// A pattern is named by its text, and a name has no blanks.
std::shared_ptr<const Texts> named_by_text(const std::vector<std::string>& patterns) {
  const auto typed = std::make_shared<TypedTexts>();
  for (const std::string& pattern : patterns) {
    std::string name(trimmed(pattern));
    std::ranges::replace_if(
        name, [](char c) { return is_blank(c) || c == '\n'; }, '_');
    typed->add(name, pattern);
  }
  return typed;
}

}  // namespace

ParserOptions parser_options(const InputOptions& options, Warn warn) {
  return {.tokens = has_tokens(options.alphabet),
          .lines = options.lines,
          .sequence_column = options.sequence_column,
          .name_column = options.name_column,
          .warn = std::move(warn)};
}

JobInputs::JobInputs(const Job& job, const Hooks& hooks, const InputTexts& texts)
    : job_(job), hooks_(hooks), in_memory_(!texts.empty()) {
  const ParserOptions options = parser_options(job.input, without_repeats(hooks.warn));
  const bool search = job.command == Command::search;
  if (!job.search.patterns.empty()) files_.emplace_back("--pattern", named_by_text(job.search.patterns), options);
  if (job.command == Command::cluster && job.input.files.size() > 1) allow_many_files();
  for (size_t k = 0; k < job.input.files.size(); ++k) {
    const std::string& file = job.input.files[k];
    if (in_memory_ && texts.at(k)) {
      files_.emplace_back(file, texts[k], options, hooks.stop);
    } else if (job.input.literal) {
      const auto typed = std::make_shared<TypedTexts>();
      typed->add(k == 0 ? "query" : "target", file);
      files_.emplace_back("--literal", typed, options);
    } else if (!in_memory_ && is_typed_sequence(file)) {
      throw InputError(
          file + ": cannot open: there is no such file; " +
          (search ? "to seek a typed sequence, use --pattern" : "to compare typed sequences, use pairs --literal"));
    } else {
      files_.emplace_back(file, options, hooks.stop, search && !files_.empty());
    }
  }
}

AlphabetKind JobInputs::alphabet() const {
  if (job_.input.alphabet) return *job_.input.alphabet;
  // A stray word in such a file, or a file of proteins beside it, is then an error, and does not turn all into protein.
  if (std::ranges::any_of(files_, &Survey::is_surely_dna, &Input::survey)) return AlphabetKind::dna;
  const bool protein = std::ranges::any_of(files_, &Survey::looks_like_protein, &Input::survey);
  return protein ? AlphabetKind::protein : AlphabetKind::dna;
}

double JobInputs::expected_pairs() const {
  double pairs = files_.front().expected_records();
  if (job_.command != Command::pairs || job_.input.list) pairs *= files_.back().expected_records();
  return pairs / (files_.size() == 1 ? 2 : 1) / job_.shard.value_or(Shard()).count;
}

Input& JobInputs::start(size_t file, Scoring& scoring, bool headers, Context& context) {
  // Later, the threads that read the first input use the alphabet.
  if (!std::exchange(started_, true) && job_.input.alphabet == AlphabetKind::dna) scoring.alphabet.read_inosine();
  const FormatType& format = format_of(job_.output);
  const bool reads = file == 0 && format.has(FormatType::kReads);  // Only the queries' qualities are written.
  // The columns of aligned sequences must stay in step. A site's position counts letters only.
  const bool keep_gaps = scoring.scheme.mode == Mode::hamming && job_.command != Command::search;
  Input::Treatment treatment = {.encoding = {.qualities = reads,
                                             .headers = headers,
                                             .tags = reads,
                                             .full_names = job_.input.full_names,
                                             .mask = mask_of(job_.scoring),
                                             .keep_gaps = keep_gaps,
                                             .warn_of_gaps = warn_of_gaps_},
                                .fingerprint = job_.shard.has_value(),
                                .unique_for = job_.input.list ? "--list" : ""};
  if (format.has(FormatType::kSquare) && !in_memory_) treatment.unique_for = "-f " + std::string(format.name);
  files_[file].start(scoring.alphabet, treatment, context);
  return files_[file];
}

std::unique_ptr<Planner> JobInputs::plan(Scoring& scoring, bool headers, Context& context) {
  // The first input to start numbers its tokens from zero, and only then can kept targets use their earlier encoding.
  for (size_t k = 0; k < files_.size(); ++k) {
    start(files_.back().is_kept() ? files_.size() - 1 - k : k, scoring, headers, context);
  }
  const FormatType& format = format_of(job_.output);
  const Shard shard = job_.shard.value_or(Shard());
  if (job_.command == Command::cross) return plan_cross(scoring, files_[0], hold(files_[1], false), shard);
  if (job_.command == Command::pairs && !job_.input.list) {
    return plan_pairs(scoring, files_.front(), files_.back(), shard);
  }
  const Records& queries = hold(files_[0], scoring.both_strands);
  if (job_.command == Command::all) {
    const Shape later = format.has(FormatType::kDiagonal) ? Shape::later_and_self : Shape::later;
    return plan_all(scoring, queries, job_.rows.top ? Shape::others : later, shard);
  }
  const Records& targets = files_.size() > 1 ? hold(files_[1], false) : queries;
  list_.emplace(open_bytes(*job_.input.list, hooks_.stop), queries, targets, hooks_.warn);
  return plan_list(scoring, queries, targets, *list_, shard);
}

const Records& JobInputs::hold(Input& input, bool reverse) {
  return held_.emplace_back(input.hold())->records(reverse);
}

void JobInputs::hurry(bool ahead) {
  for (Input& file : files_) file.hurry(ahead);
}

void JobInputs::add_to(Fingerprint& print, const Alphabet& alphabet) const {
  for (const Input& file : files_) print.add(static_cast<int64_t>(file.fingerprint()));
  if (format_of(job_.output).has(FormatType::kReads) && !files_[0].read_groups().empty())
    print.add(files_[0].read_groups());
  for (const std::string& word : alphabet.words()) print.add(word);
  print.add(static_cast<int64_t>(list_ ? list_->fingerprint() : 0));
}

}  // namespace pairwave
