// The public Engine connects sequences in memory to the engine, and the engine to a callback.
#include "pairwave/engine.hpp"

#include <cmath>

#include "core/engine/compare.hpp"
#include "core/engine/incomparables.hpp"
#include "core/filters/kept_indexes.hpp"
#include "core/input/encoder.hpp"
#include "core/input/survey.hpp"
#include "core/input/texts.hpp"
#include "core/options/settings.hpp"
#include "core/output/text.hpp"

namespace pairwave {

struct Sequences::Data {
  const void* engine = nullptr;
  AlphabetKind alphabet = AlphabetKind::dna;
  Records records;
  std::once_flag reversed;
  mutable KeptIndexes indexes;
};

size_t Sequences::size() const { return data_->records.size(); }

namespace {

PairResult plain(const Result& result, Detail detail) {
  if (!result.comparable()) {
    return {.query = result.query_index(), .target = result.target_index(), .score = NAN, .comparable = false};
  }
  PairResult pair = {result.query_index(), result.target_index(), result.score().value(), result.reverse()};
  if (detail == Detail::score) return pair;
  const Alignment a = result.alignment();
  pair.alignment = {result.query_start(), result.query_end(), a.target_start,
                    a.target_end,         a.matches,          a.mismatches,
                    a.gap_opens,          a.gap_columns,      result.identity().value()};
  if (detail == Detail::cigar) pair.cigar = (Text() << result.cigar()).view();
  return pair;
}

/// A file's letters are checked as they are read. These were encoded before the matrix was known.
void require_scored_letters(const Records& records, const Alphabet& alphabet) {
  if (!alphabet.forbids_any()) return;
  for (uint32_t k = 0; k < records.size(); ++k) {
    for (const uint8_t symbol : symbols_of(records.sequences, k)) {
      if (!alphabet.forbids(symbol)) continue;
      throw InputError(place_of_record(records.origin, 0, records.names[k]) + " has " +
                       quote(alphabet.letters().substr(symbol, 1)) + ", for which the matrix has no row");
    }
  }
}

}  // namespace

class Engine::State {
 public:
  State(const RunOptions& options, Warn warn) : context_(options, std::move(warn)) {}

  void encode(std::span<const std::string_view> texts, Sequences::Data& data) {
    if (texts.size() > INT32_MAX) throw InputError("too many sequences to hold");
    data.engine = this;
    data.records.origin = "the sequences";
    Alphabet letters(data.alphabet);
    if (data.alphabet == AlphabetKind::dna) letters.read_inosine();
    std::unique_lock lock(tokens_mutex_, std::defer_lock);
    if (letters.tokens()) lock.lock();
    const Encoder::Options options = {.warn_of_gaps = only_once(context_.warn())};
    Alphabet& numbered = data.alphabet == AlphabetKind::text ? characters_ : tokens_;
    Encoder encoder(letters.tokens() ? numbered : letters, options, data.records);
    for (const std::string_view text : texts) read_text({std::to_string(data.records.size())}, text, encoder);
    data.records.sequences.hold();
  }

  void compare(Command command, Sequences::Data& queries, const Sequences::Data& targets, const Comparison& comparison,
               const OnResults& on_results, std::stop_token stop) {
    if (queries.engine != this || targets.engine != this) throw UsageError("another engine encoded these sequences");
    if (queries.alphabet != targets.alphabet) throw UsageError("the queries and the targets have different alphabets");
    if (comparison.scoring.mask == Mask::lowercase)
      throw UsageError("--mask lowercase needs files; encoded sequences have no letter case");
    const Settings settings = settings_for(
        {.command = command, .scoring = comparison.scoring, .rows = comparison.selection}, queries, targets, stop);
    const Scoring& scoring = settings.scoring;
    for (const Records* records : {&std::as_const(queries.records), &targets.records}) {
      require_scored_letters(*records, scoring.alphabet);
    }

    HeldSource query_source(queries.records);
    HeldSource target_source(targets.records);
    std::unique_ptr<Planner> planner;
    double pairs = queries.records.size();
    if (command == Command::pairs) {
      planner = plan_pairs(scoring, query_source, target_source);
    } else if (command == Command::cross) {
      planner = plan_cross(scoring, query_source, targets.records);
      pairs *= targets.records.size();
    } else {
      if (scoring.both_strands) std::call_once(queries.reversed, [&] { queries.records.hold_reverse_complements(); });
      planner = plan_all(scoring, queries.records, comparison.selection.top ? Shape::others : Shape::later);
      pairs *= pairs / 2;
    }

    Incomparables incomparables;
    Request request = {.criteria = settings.criteria(),
                       .detail = comparison.detail,
                       .stop = std::move(stop),
                       .kept = &targets.indexes,
                       .incomparables = &incomparables};
    request.expected_cells =
        expected_cells(scoring, request, pairs, queries.records.mean_length(), targets.records.mean_length());
    pairwave::compare(context_, *planner, request,
                      [&](const Results& results) { pass_on(results, comparison.detail, on_results); });
    const double weight =
        command == Command::cross ? 1.0 * targets.records.size() / std::max(1U, queries.records.size()) : 1;
    if (const std::string text = incomparables.describe(weight); !text.empty()) context_.warn()(text);
  }

 private:
  Settings settings_for(const Job& job, const Sequences::Data& queries, const Sequences::Data& targets,
                        const std::stop_token& stop) {
    Settings settings = settle(job, {queries.alphabet});
    if (!settings.orientation_matters) return settings;
    SequenceSet first_queries;
    if (job.command == Command::cross)
      first_queries.append(queries.records.sequences, 0, std::min<size_t>(Survey::kRecords, queries.records.size()));
    if (!targets.indexes.orientation(targets.records.sequences, context_.for_each(stop)).is_mixed_with(first_queries))
      return settings;
    return settle(job, {.alphabet = queries.alphabet, .mixed_orientation = true});
  }

  static void pass_on(const Results& results, Detail detail, const OnResults& on_results) {
    constexpr size_t kPairsPerCall = 4096;
    std::vector<PairResult> pairs;
    for (const QuerySlot& slot : results.slots) {
      for (const ScoredPair& pair : results.pairs_of(slot)) {
        pairs.push_back(plain({results, pair}, detail));
        if (pairs.size() < kPairsPerCall) continue;
        on_results(pairs);
        pairs.clear();
      }
    }
    if (!pairs.empty()) on_results(pairs);
  }

  Context context_;
  std::mutex tokens_mutex_;
  Alphabet tokens_{AlphabetKind::tokens};  ///< All of an engine's sequences number their tokens alike.
  Alphabet characters_{AlphabetKind::text};
};

Engine::Engine(const RunOptions& options, Warn warn) : state_(std::make_unique<State>(options, std::move(warn))) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

Sequences Engine::encode(std::span<const std::string_view> texts, AlphabetKind alphabet) {
  const auto data = std::make_shared<Sequences::Data>();
  data->alphabet = alphabet;
  state_->encode(texts, *data);
  return Sequences(data);
}

void Engine::pairs(const Sequences& queries, const Sequences& targets, const Comparison& comparison,
                   const OnResults& on_results, std::stop_token stop) {
  state_->compare(Command::pairs, *queries.data_, *targets.data_, comparison, on_results, std::move(stop));
}

void Engine::cross(const Sequences& queries, const Sequences& targets, const Comparison& comparison,
                   const OnResults& on_results, std::stop_token stop) {
  state_->compare(Command::cross, *queries.data_, *targets.data_, comparison, on_results, std::move(stop));
}

void Engine::all(const Sequences& sequences, const Comparison& comparison, const OnResults& on_results,
                 std::stop_token stop) {
  state_->compare(Command::all, *sequences.data_, *sequences.data_, comparison, on_results, std::move(stop));
}

}  // namespace pairwave
