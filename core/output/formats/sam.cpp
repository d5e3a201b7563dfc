// SAM and BAM.
#include "core/output/bam.hpp"
#include "core/output/formats/make.hpp"
#include "core/output/references.hpp"
#include "core/output/sam_record.hpp"
#include "core/system/fingerprint.hpp"
#include "core/system/version.hpp"

namespace pairwave::formats {
namespace {

bool visible(char c) { return c >= '!' && c <= '~'; }

[[noreturn]] void refuse_name(const Records& records, std::string_view name, std::string_view rule) {
  throw InputError(records.origin + ": SAM cannot hold the name " + quote(name) + ": " + std::string(rule) +
                   "; rename the record, or use `-f paf`");
}

void warn_of_name(const Records& records, std::string_view name, const Warn& warn) {
  warn(records.origin + ": SAM forbids names such as " + quote(name) +
       "; they are written as they are, and samtools takes them, but stricter programs may not");
}

void check_read_name(const SlotResults& query, const Warn& warn) {
  constexpr size_t kLongest = 254;
  const std::string_view name = query.name();
  if (name.size() > kLongest || name == "*" || name.starts_with('@')) {
    refuse_name(*query.results.queries, name, "a read's name has up to 254 bytes, is not *, and does not start with @");
  }
  if (!std::ranges::all_of(name, [](char c) { return visible(c) && c != '@'; })) {
    warn_of_name(*query.results.queries, name, warn);
  }
}

Reference reference_of(const Records& targets, uint32_t index, bool circular, const Warn& warn) {
  const std::string_view name = targets.names[index];
  if (name == "*" || name == "=") refuse_name(targets, name, "it has a meaning of its own there");
  if (name[0] == '*' || name[0] == '=' || name.find_first_of("\\,\"'`()[]{}<>") != std::string_view::npos ||
      !std::ranges::all_of(name, visible)) {
    warn_of_name(targets, name, warn);
  }
  const auto length = static_cast<size_t>(targets.length(index));
  return {name, length,
          Fingerprint().add({reinterpret_cast<const char*>(targets.sequences.symbols(index)), length}).value(),
          circular};
}

}  // namespace

/// It follows the header's last program, under an ID of its own.
std::string program_line(std::string_view header, const std::string& command_line) {
  std::vector<std::string> ids;
  for_each_line(header, [&](std::string_view line) {
    const size_t at = line.find("\tID:");
    if (line.starts_with("@PG") && at != line.npos)
      ids.emplace_back(line.substr(at + 4, line.find('\t', at + 1) - at - 4));
  });
  std::string id = "pairwave";
  for (int k = 1; std::ranges::count(ids, id) > 0; ++k) id = "pairwave." + std::to_string(k);
  return "@PG\tID:" + id + "\tPN:pairwave" + (ids.empty() ? "" : "\tPP:" + ids.back()) +
         "\tVN:" + std::string(version()) + (command_line.empty() ? "" : "\tCL:" + command_line) + '\n';
}

class Sam final : public Format {
 public:
  explicit Sam(const FormatContext& context)
      : warn_(only_once(context.warn)),
        old_header_(context.sam_header),
        command_line_(printable(context.job.command_line)),
        streams_targets_(context.command == kListsPairs && !context.job.input.list),
        is_final_(!context.job.shard && !old_header_),
        announces_(streams_targets_ && !is_final_),
        binary_(format_of(context.job.output).has(FormatType::kBam) && is_final_),
        circular_(context.scoring.topology() == Topology::circular),
        references_(context.full_names_differ && !context.job.input.full_names) {
    if (context.scoring.alphabet.kind() != AlphabetKind::dna)
      throw UsageError("SAM and BAM hold DNA only; use `-f paf`");
  }

  [[nodiscard]] bool writes_mapping_quality() const override { return true; }
  [[nodiscard]] LastStep last_step() const override {
    return {streams_targets_ ? LastStep::Kind::gather_references : LastStep::Kind::none, old_header_.has_value()};
  }
  [[nodiscard]] bool is_final() const override { return is_final_; }

  void write_header(const Records* targets, Text& text) override {
    if (targets != nullptr) add_references(*targets);
    std::string header = "@HD\tVN:1.6\tSO:unsorted\tGO:query\n" + old_header_.value_or("");
    header += program_line(header, command_line_);
    header = references_.inserted_into(header);
    if (binary_) {
      write_bam_header(header, text);
    } else {
      text << header;
    }
  }

  void prepare(const Results& results) override {
    if (streams_targets_ && !announces_) add_references(*results.targets);
  }

  void write_pairs(const SlotResults& query, Text& text) const override {
    begin_query(query, text);
    for (const ScoredPair& pair : query.pairs) {
      const Result result(query.results, pair);
      const int flags = query.is_best(pair) ? 0 : SamRecord::kSecondary;
      if (result.is_mapped()) {
        write({query, flags | (result.reverse() ? SamRecord::kReverse : 0), &result,
               binary_ ? numbers_[pair.target] : References::kNone, query.mapping_quality(pair)},
              text);
      } else {
        write({query, flags | SamRecord::kUnmapped}, text);
      }
    }
  }

  void write_unmatched(const SlotResults& query, Text& text) const override {
    begin_query(query, text);
    write({query, SamRecord::kUnmapped}, text);
  }

 private:
  void add_references(const Records& targets) {
    numbers_.resize(targets.size());
    for (uint32_t k = 0; k < targets.size(); ++k)
      numbers_[k] = references_.add(reference_of(targets, k, circular_, warn_), targets.origin);
  }

  void begin_query(const SlotResults& query, Text& text) const {
    if (announces_) reference_of(*query.results.targets, query.slot.target, circular_, warn_).announce(text);
    check_read_name(query, warn_);
  }

  void write(const SamRecord& record, Text& text) const { (binary_ ? write_as_bam : write_as_sam)(record, text); }

  Warn warn_;
  std::optional<std::string> old_header_;
  std::string command_line_;
  bool streams_targets_;
  bool is_final_;
  bool announces_;
  bool binary_;
  bool circular_;
  References references_;
  std::vector<int32_t> numbers_;  ///< In BAM, of the held targets or else of the current batch's.
};

template MakeFormat make<Sam>;

}  // namespace pairwave::formats
