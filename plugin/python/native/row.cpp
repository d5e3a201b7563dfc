#include "plugin/python/native/row.hpp"

#include <cmath>

#include "core/job/advice.hpp"
#include "core/options/settings.hpp"
#include "core/output/columns.hpp"

namespace pairwave::python {
namespace {

class RowBuilder final : public Destination {
 public:
  explicit RowBuilder(std::function<void(std::shared_ptr<Row>)> deliver) : deliver_(std::move(deliver)) {}

  void record(const Results& results) override { row_ = Row::of(results); }
  [[nodiscard]] uint64_t rows() const override { return row_ ? 1 : 0; }
  void finish(const PartTail& /*tail*/) override {
    if (row_) deliver_(row_);
  }

 private:
  std::function<void(std::shared_ptr<Row>)> deliver_;
  std::shared_ptr<Row> row_;
};

std::shared_ptr<const Texts> one_text(std::string_view name, std::string_view text) {
  const auto texts = std::make_shared<TypedTexts>();
  texts->add(name, text);
  return texts;
}

}  // namespace

std::shared_ptr<Row> Row::of(const Results& results) {
  return results.pairs_of(results.slots.front()).empty() ? nullptr : std::make_shared<Row>(results);
}

Row::Row(const Results& results)
    : scoring_(*results.scoring), queries_(*results.queries), targets_(*results.targets), results_(results) {
  queries_.headers = queries_.names;
  targets_.headers = targets_.names;
  results_.scoring = &scoring_;
  results_.queries = &queries_;
  results_.targets = &targets_;
  results_.slots = {};
}

Row::Value Row::value(std::string_view name) const {
  const Column& column = find_column(name, scoring_);
  if (column.commands() != kAnyCommand)
    throw UsageError("the column " + quote(name) + " is for " + commands_with(column.commands()));
  const Result result(results_, results_.pairs.front());
  if (column.is_missing(result)) return column.kind == Column::Kind::text ? Value("NA") : Value(double{NAN});
  if (column.kind == Column::Kind::text) {
    Text text;
    column.write(result, text);
    return std::string(text.view());
  }
  const auto first = [&]<class Number>(void (*list)(const Results&, std::span<const ScoredPair>, Number*)) {
    Number number = 0;
    list(results_, std::span(results_.pairs).first(1), &number);
    return Value(number);
  };
  return column.is_whole(scoring_) ? first(column.whole_numbers) : first(column.real_numbers);
}

std::string Row::pretty() const {
  Text text;
  format_named("pretty")
      .make({Job(), scoring_, kListsPairs})
      ->write_pairs({results_, {.end = 1}, results_.pairs}, text);
  return std::string(text.view());
}

std::unique_ptr<Destination> make_row_builder(std::function<void(std::shared_ptr<Row>)> deliver) {
  return std::make_unique<RowBuilder>(std::move(deliver));
}

Aligner::Aligner(Job job) : job_(with_command_defaults(std::move(job))) {}

bool Aligner::suits(size_t query_length, size_t target_length) const {
  constexpr double kMostCells = 1e8;
  constexpr double kRowsOfStrip = 64;
  const RunOptions& run = job_.run;
  const bool plain = run.device != DeviceKind::gpu && !run.block_per_pair && run.verify == 0 && !job_.reports.stats;
  return plain &&
         (static_cast<double>(query_length) + kRowsOfStrip) * (static_cast<double>(target_length) + kRowsOfStrip) <
             kMostCells;
}

std::shared_ptr<Row> Aligner::align(std::string_view query, std::string_view target, const Warn& warn) {
  const Hooks hooks = {.warn = warn};
  // The inputs use the scoring's alphabet, so it must outlive them.
  std::optional<Scoring> scoring;
  JobInputs inputs(job_, hooks, {one_text("query", query), one_text("target", target)});
  const Settings& settings = settings_for(inputs.evidence());
  scoring.emplace(settings.scoring);
  warn_of_likely_mistakes(job_, inputs, *scoring, warn);
  inputs.load(*scoring, false, context_);
  std::shared_ptr<Row> row;
  Incomparables incomparables;
  compare_at_once(*inputs.plan(*scoring),
                  {.criteria = settings.criteria(), .detail = Detail::cigar, .incomparables = &incomparables},
                  [&](const Results& results) { row = Row::of(results); });
  if (const std::string text = incomparables.describe(1); !text.empty()) warn(text);
  return row;
}

const Settings& Aligner::settings_for(const Evidence& evidence) {
  const std::scoped_lock lock(mutex_);
  const std::pair key(evidence.alphabet, evidence.translated);
  if (const auto known = settings_.find(key); known != settings_.end()) return known->second;
  return settings_.emplace(key, settle(job_, {.alphabet = evidence.alphabet, .translated = evidence.translated}))
      .first->second;
}

}  // namespace pairwave::python
