// The public Engine runs jobs whose inputs are in memory, and whose destination is a callback.
#include "pairwave/engine.hpp"

#include <cmath>

#include "core/input/encodings.hpp"
#include "core/job/job_run.hpp"

namespace pairwave {

struct Sequences::Data {
  AlphabetKind alphabet;
  std::shared_ptr<const Texts> texts;
};

size_t Sequences::size() const { return data_->texts->size(); }

namespace {

PairResult plain(const Result& result, Detail detail) {
  if (!result.comparable()) {
    return {.query = result.query_index(), .target = result.target_index(), .score = NAN, .comparable = false};
  }
  PairResult pair = {result.query_index(), result.target_index(), result.score().value(), result.reverse()};
  pair.frame = result.view().frame();
  if (detail == Detail::score) return pair;
  const Alignment a = result.alignment();
  const Span query = result.query_span();
  const Span target = result.target_span();
  pair.alignment = {query.first, query.last,    target.first,
                    target.last, a.matches,     a.mismatches,
                    a.gap_opens, a.gap_columns, result.identity().value()};
  if (detail == Detail::cigar) pair.cigar = (Text() << result.cigar()).view();
  return pair;
}

class Callback final : public Destination {
 public:
  Callback(const OnResults& on_results, Detail detail) : on_results_(on_results), detail_(detail) {}

  void record(const Results& results) override {
    constexpr size_t kPairsPerCall = 4096;
    for (const Slot& slot : results.slots) {
      for (const ScoredPair& pair : results.pairs_of(slot)) {
        const Result result(results, pair);
        pairs_.push_back(plain(result, detail_));
        if (!results.queries->memberships.empty()) pairs_.back().cluster = result.cluster() + 1;
        if (pairs_.size() == kPairsPerCall) pass_on();
      }
    }
    if (!pairs_.empty()) pass_on();
  }
  [[nodiscard]] uint64_t rows() const override { return rows_; }
  void finish(const PartTail& /*tail*/) override {}

 private:
  void pass_on() {
    rows_ += pairs_.size();
    on_results_(pairs_);
    pairs_.clear();
  }

  const OnResults& on_results_;
  Detail detail_;
  std::vector<PairResult> pairs_;
  uint64_t rows_ = 0;
};

}  // namespace

class Engine::State {
 public:
  State(const RunOptions& options, Warn warn)
      : warn_(warn ? std::move(warn) : Hooks().warn), context_(options, warn_) {}

  void run(Command command, std::initializer_list<const Sequences::Data*> inputs, const Comparison& comparison,
           const OnResults& on_results, std::stop_token stop) {
    // In the order of Detail, a column that needs so much.
    constexpr std::array kColumns = {"score", "gap_opens", "cigar"};
    Job job = {.command = command,
               .scoring = comparison.scoring,
               .rows = comparison.selection,
               .output = {.path = "/dev/null", .columns = {kColumns.at(static_cast<size_t>(comparison.detail))}},
               .run = context_.options(),
               .search = comparison.search,
               .cluster = comparison.cluster};
    InMemory in_memory = {
        .open_destination = [&](JobRun& /*run*/) { return std::make_unique<Callback>(on_results, comparison.detail); },
        .context = &context_};
    for (const Sequences::Data* input : inputs) {
      if (!job.scoring.translate &&
          std::exchange(job.input.alphabet, input->alphabet).value_or(input->alphabet) != input->alphabet)
        throw UsageError("the queries and the targets have different alphabets");
      job.input.files.emplace_back("the sequences");
      in_memory.inputs.push_back(input->texts);
    }
    pairwave::run(job, {.warn = warn_, .stop = std::move(stop)}, in_memory);
  }

 private:
  Warn warn_;
  Context context_;
};

Engine::Engine(const RunOptions& options, Warn warn) : state_(std::make_unique<State>(options, std::move(warn))) {}
Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): programs call it on their engine.
Sequences Engine::encode(std::span<const std::string_view> texts, AlphabetKind alphabet) {
  if (texts.size() > INT32_MAX) throw InputError("too many sequences to hold");
  // How letters are encoded depends on the comparison. But a bad one should be refused here, where it is given.
  Alphabet letters(alphabet);
  if (alphabet == AlphabetKind::dna) letters.read_inosine();
  Records trial{.origin = "the sequences"};
  const Encoder::Options options;
  const auto copies = std::make_shared<TypedTexts>();
  for (const std::string_view text : texts) {
    copies->add(std::to_string(copies->size()), text);
    Encoder encoder(letters, options, trial);
    copies->read(copies->size() - 1, encoder);
    trial.clear();
  }
  return Sequences(std::make_shared<Sequences::Data>(Sequences::Data{alphabet, std::make_shared<KeptTexts>(copies)}));
}

void Engine::pairs(const Sequences& queries, const Sequences& targets, const Comparison& comparison,
                   const OnResults& on_results, std::stop_token stop) {
  state_->run(Command::pairs, {queries.data_.get(), targets.data_.get()}, comparison, on_results, std::move(stop));
}

void Engine::cross(const Sequences& queries, const Sequences& targets, const Comparison& comparison,
                   const OnResults& on_results, std::stop_token stop) {
  state_->run(Command::cross, {queries.data_.get(), targets.data_.get()}, comparison, on_results, std::move(stop));
}

void Engine::all(const Sequences& sequences, const Comparison& comparison, const OnResults& on_results,
                 std::stop_token stop) {
  state_->run(Command::all, {sequences.data_.get()}, comparison, on_results, std::move(stop));
}

void Engine::search(const Sequences& patterns, const Sequences& targets, const Comparison& comparison,
                    const OnResults& on_results, std::stop_token stop) {
  state_->run(Command::search, {patterns.data_.get(), targets.data_.get()}, comparison, on_results, std::move(stop));
}

void Engine::cluster(const Sequences& sequences, const Comparison& comparison, const OnResults& on_results,
                     std::stop_token stop) {
  state_->run(Command::cluster, {sequences.data_.get()}, comparison, on_results, std::move(stop));
}

}  // namespace pairwave
