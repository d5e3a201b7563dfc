#include "core/job/job_inputs.hpp"

#include <filesystem>

#include "core/job/sample_names.hpp"
#include "core/options/job_fields.hpp"

namespace pairwave {
namespace {

bool is_typed_sequence(const std::string& word) {
  std::error_code error;
  return word.size() > 3 && word.find_first_not_of(Alphabet::kUsualInDna) == std::string::npos &&
         !std::filesystem::exists(word, error);
}

bool is_dna(const Survey& survey) {
  constexpr uint64_t kTellingLetters = 100;
  return survey.has_plain_records() || (survey.letters() >= kTellingLetters && survey.looks_like_dna());
}

/// A primer may be mostly codes, and inosine.
bool is_protein(const Survey& survey) {
  return !is_dna(survey) && survey.is_unlike_dna() && survey.has_any("EFLPQeflpq");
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
  ParserOptions options = parser_options(job.input, without_repeats(hooks.warn));
  options.tags = names_fields(job, Side::query) || names_fields(job, Side::target);
  if (job.input.header_pattern) header_pattern_.emplace(*job.input.header_pattern);
  if (!job.search.patterns.empty()) files_.emplace_back("`--pattern`", named_by_text(job.search.patterns), options);
  if (role_of(job, 1) == Role::pooled || role_of(job, 1) == Role::searched) {
    std::vector<std::string> paths;
    for (size_t k = job.input.files.size() - target_files(job).size(); k < job.input.files.size(); ++k) {
      if (!in_memory_ || !texts.at(k) || texts[k]->is_from_file()) paths.push_back(job.input.files[k]);
    }
    require_distinct_files(paths);
    if (job.cluster.counts) refuse_mates(paths);
  }
  for (size_t k = 0; k < job.input.files.size(); ++k) {
    const std::string& file = job.input.files[k];
    Survey::Depth depth = role_of(job, files_.size()) == Role::searched ? Survey::Depth::glance : Survey::Depth::usual;
    // Their orientation is compared with that of the held targets.
    if (role_of(job, k) == Role::streamed && role_of(job, k + 1) == Role::held && !job.scoring.strands)
      depth = Survey::Depth::sample;
    if (in_memory_ && texts.at(k)) {
      files_.emplace_back(file, texts[k], options, hooks.stop, depth);
    } else if (job.input.literal) {
      const auto typed = std::make_shared<TypedTexts>();
      typed->add(k == 0 ? "query" : "target", file);
      files_.emplace_back("`--literal`", typed, options);
    } else if (!in_memory_ && is_typed_sequence(file)) {
      throw InputError(file + ": cannot open: there is no such file; " +
                       (role_of(job, 0) == Role::patterns ? "to seek a typed sequence, use `--pattern`"
                                                          : "to compare typed sequences, use pairs `--literal`"));
    } else {
      files_.emplace_back(file, options, hooks.stop, depth);
    }
  }
}

Side JobInputs::side_of_dna() const {
  const Input& queries = files_.front();
  const auto refuse = [](const Input& input, const std::string& found, const std::string& wanted) {
    throw InputError("`--translate` needs " + wanted + ", but " + input.name() + " is " + found);
  };
  if (role_of(job_, 0) == Role::patterns) {
    if (is_dna(queries.survey())) refuse(queries, "DNA", "proteins as the patterns");
    const auto protein = std::ranges::find_if(files_.begin() + 1, files_.end(), is_protein, &Input::survey);
    if (protein != files_.end()) refuse(*protein, "protein", "DNA as the targets");
    return Side::target;
  }
  const Survey& first = queries.survey();
  const Survey& second = files_.back().survey();
  if (first.letters() == 0) return second.looks_like_dna() ? Side::target : Side::query;
  if (second.letters() > 0 && first.looks_like_dna() == second.looks_like_dna())
    refuse(queries, (first.looks_like_dna() ? "DNA, as is " : "protein, as is ") + files_.back().name(),
           "one input of protein and one of DNA");
  return first.looks_like_dna() ? Side::query : Side::target;
}

/// If the job names the fields of only one side, the headers of the other need not match.
bool JobInputs::uses_pattern(size_t file) const {
  const Side own = file == 0 ? Side::query : Side::target;
  const Side other = file == 0 ? Side::target : Side::query;
  return header_pattern_ && (files_.size() == 1 || type_of(job_.command).has(kOneSet) || names_fields(job_, own) ||
                             !names_fields(job_, other));
}

void JobInputs::keep(const Fields& fields) {
  fields_ = fields.names;
  if (!fields.of_group.empty()) groups_.emplace(fields.of_group);
}

Evidence JobInputs::evidence() const {
  Evidence evidence = alphabet();
  for (const Input& file : files_) {
    const Survey& survey = file.survey();
    std::vector<std::string> fields = survey.fields();
    if (uses_pattern(evidence.inputs.size()))
      fields.insert(fields.begin(), header_pattern_->names().begin(), header_pattern_->names().end());
    evidence.inputs.push_back(
        {file.name(), survey.records() == 0, std::move(fields), survey.columns(), survey.has_sizes_in_names()});
  }
  return evidence;
}

Evidence JobInputs::alphabet() const {
  if (job_.scoring.translate) return {.alphabet = AlphabetKind::protein, .translated = side_of_dna()};
  if (job_.input.alphabet) return {*job_.input.alphabet};
  const auto first = [&](auto holds) {
    const auto found = std::ranges::find_if(files_, holds, &Input::survey);
    return found != files_.end() ? &*found : nullptr;
  };
  const bool has_protein_letter = first(&Survey::has_protein_letter) != nullptr;
  // A stray word in such a file is then an error, and does not turn all into protein.
  if (const Input* dna = first(is_dna)) {
    if (const Input* protein = first(is_protein)) {
      throw InputError(dna->name() + " is DNA, but " + protein->name() +
                       " is protein; `--translate` compares the protein with the DNA's six frames");
    }
    return {AlphabetKind::dna, has_protein_letter && first(&Survey::has_plain_records) == nullptr};
  }
  if (has_protein_letter || job_.scoring.preset == Preset::proteins) return {AlphabetKind::protein};
  const bool protein =
      first(&Survey::is_unlike_dna) != nullptr && first(&Survey::looks_like_dna) == nullptr && !asks_for_dna(job_);
  return {protein ? AlphabetKind::protein : AlphabetKind::dna, protein};
}

double JobInputs::expected_pairs() const {
  double pairs = files_.front().expected_records();
  if (last_role() == Role::held) pairs *= files_.back().expected_records();
  return pairs / (files_.size() == 1 ? 2 : 1) / job_.shard.value_or(Shard()).count;
}

Input& JobInputs::start(size_t file, Scoring& scoring, bool headers, Context& context) {
  // Later, the threads that read the first input use the alphabet.
  if (!std::exchange(started_, true) && job_.input.alphabet == AlphabetKind::dna) scoring.alphabet.read_inosine();
  const FormatType& format = format_of(job_.output);
  const bool reads = file == 0 && format.has(FormatType::kReads);  // Only the queries' qualities are written.
  // The columns of aligned sequences must stay in step. A site's position counts letters only.
  const bool keep_gaps = scoring.scheme.mode == Mode::hamming && role_of(job_, 0) != Role::patterns;
  Input::Treatment treatment = {
      .encoding = {.qualities = reads,
                   .headers = headers,
                   .tags = reads,
                   .full_names = job_.input.full_names,
                   .lowercase = job_.scoring.mask == Mask::lowercase,
                   .keep_gaps = keep_gaps,
                   .uracil = job_.cluster.representatives && scoring.alphabet.kind() == AlphabetKind::dna,
                   .patterns = role_of(job_, file) == Role::patterns,
                   .genetic_code = scoring.options.genetic_code.value_or(0),
                   .copies_of_circle = scoring.topology() != Topology::linear ? scoring.copies_of_circle : 0,
                   .fields = fields_,
                   .header_pattern = uses_pattern(file) ? header_pattern_ : std::nullopt,
                   .skip_invalid = job_.input.skip_invalid,
                   .warn_of_gaps = warn_of_gaps_},
      .fingerprint = job_.shard.has_value(),
      .unique_for = job_.input.list ? "`--list`" : "",
      .groups = groups_ ? &*groups_ : nullptr,
      .brings_groups = role_of(job_, file) != Role::streamed};
  if (format.has(FormatType::kSquare) && !in_memory_) treatment.unique_for = "`-f` " + std::string(format.name);
  files_[file].start(scoring.translated == (file == 0 ? Side::query : Side::target) ? scoring.bases : scoring.alphabet,
                     treatment, context);
  return files_[file];
}

void JobInputs::load(Scoring& scoring, bool headers, Context& context) {
  // The first input to start numbers its tokens from zero, and only then can kept targets use their earlier encoding.
  for (size_t k = 0; k < files_.size(); ++k) {
    start(files_.back().is_kept() ? files_.size() - 1 - k : k, scoring, headers, context);
  }
  for (size_t k = 0; k < files_.size(); ++k) {
    if (role_of(job_, k) == Role::held) hold(files_[k]);
  }
}

bool JobInputs::have_mixed_orientation(const ForEach& for_each) const {
  const SequenceSet& targets = held_targets()->sequences;
  const SequenceSet& queries = files_.front().survey().sample();
  if (KeptIndexes* kept = kept_indexes()) return kept->orientation(targets, for_each).is_mixed_with(queries);
  return Orientation(targets, for_each).is_mixed_with(queries);
}

std::unique_ptr<Planner> JobInputs::plan(const Scoring& scoring) {
  const Shard shard = job_.shard.value_or(Shard());
  if (held_.empty()) return plan_pairs(scoring, files_.front(), files_.back(), shard);
  const Records& targets = held_.back()->records(scoring, Side::target);
  if (role_of(job_, 0) == Role::streamed) return plan_cross(scoring, files_[0], targets, shard);
  const Records& queries = held_.front()->records(scoring, Side::query);
  if (!job_.input.list) {
    const Shape later = format_of(job_.output).has(FormatType::kDiagonal) ? Shape::later_and_self : Shape::later;
    return plan_all(scoring, queries, job_.rows.top ? Shape::others : later, shard);
  }
  list_.emplace(open_bytes(*job_.input.list, hooks_.stop), queries, targets, hooks_.warn);
  return plan_list(scoring, queries, targets, *list_, shard);
}

Encoding& JobInputs::hold(Input& input) { return *held_.emplace_back(input.hold()); }

void JobInputs::hurry(bool ahead) {
  for (Input& file : files_) file.hurry(ahead);
}

void JobInputs::add_to(Fingerprint& print, const Alphabet& alphabet) const {
  for (const Input& file : files_) print.add(static_cast<int64_t>(file.fingerprint()));
  if (format_of(job_.output).has(FormatType::kReads) && files_[0].sam_header()) print.add(*files_[0].sam_header());
  if (last_role() == Role::searched && target_files(job_).size() > 1) {
    for (const std::string& name : sample_names(target_files(job_))) print.add(name);
  }
  for (const std::string& word : alphabet.words()) print.add(word);
  print.add(static_cast<int64_t>(list_ ? list_->fingerprint() : 0));
}

}  // namespace pairwave
