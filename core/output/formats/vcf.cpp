// Each query is a haploid sample. The lines need all of them, so their changes are kept until the end.
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "core/output/formats/make.hpp"
#include "core/output/variants.hpp"
#include "core/system/fingerprint.hpp"
#include "core/system/version.hpp"

namespace pairwave::formats {

class Vcf final : public Format {
 public:
  explicit Vcf(const FormatContext& context) {
    if (context.scoring.alphabet.kind() != AlphabetKind::dna)
      throw UsageError("VCF holds DNA only; try the column differences");
  }

  void write_header(const Records* targets, Text& /*text*/) override {
    for (uint32_t k = 0; targets != nullptr && k < targets->size(); ++k)
      held_contigs_.push_back(contig_of(*targets, k));
  }

  void prepare(const Results& results) override {
    const auto contig_at = [&](uint32_t target) {
      return held_contigs_.empty() ? contig_of(*results.targets, target) : held_contigs_[target];
    };
    for (const Slot& slot : results.slots) {
      Sample& sample = add_sample(*results.queries, slot.query);
      if (results.layout == Layout::by_pair) contig_at(slot.target);
      if (slot.begin == slot.end) continue;
      const ScoredPair& best = results.pairs[slot.begin + slot.best];
      if (!Result(results, best).is_mapped()) continue;
      sample = {sample.name, contig_at(best.target), calls_of({results, best})};
      for (Variant& variant : std::exchange(sample.calls.variants, {}))
        carriers_[{sample.contig.value(), std::move(variant)}].push_back(samples_.size() - 1);
    }
  }

  void write_pairs(const SlotResults& /*query*/, Text& /*text*/) const override {}

  void write_ending(Sink& sink) const override {
    Text text;
    text << "##fileformat=VCFv4.2\n##source=pairwave " << version() << '\n';
    for (const Contig& contig : contigs_)
      write_when_full(text << "##contig=<ID=" << contig.name << ",length=" << contig.length << ">\n", sink);
    text << "##FORMAT=<ID=GT,Number=1,Type=String,Description=\"Genotype\">\n#"
            "CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO"
         << (samples_.empty() ? "" : "\tFORMAT");
    for (const Sample& sample : samples_) text << '\t' << sample.name;
    text << '\n';
    for (const auto& [change, carriers] : carriers_) {
      const auto& [contig, variant] = change;
      tabbed(text, contigs_[contig].name, variant.position + 1, '.', variant.reference, variant.alternative,
             ".\t.\t.\tGT");
      auto carrier = carriers.begin();
      for (uint32_t k = 0; k < samples_.size(); ++k) {
        const bool carries = carrier != carriers.end() && *carrier == k;
        carrier += carries ? 1 : 0;
        text << (carries                                                                              ? "\t1"
                 : samples_[k].contig == contig && samples_[k].calls.has_reference_in(variant.span()) ? "\t0"
                                                                                                      : "\t.");
      }
      write_when_full(text << '\n', sink);
    }
    sink.write(text.view());
  }

 private:
  struct Contig {
    std::string name;
    int length;
    uint64_t fingerprint;
  };
  struct Sample {
    std::string_view name;
    std::optional<size_t> contig;
    Calls calls;
  };
  struct Change {
    size_t contig;
    Variant variant;

    /// A SNP comes before an insertion or deletion that has it as its anchor.
    [[nodiscard]] auto key() const {
      return std::tuple<size_t, int, size_t, std::string_view, std::string_view>(
          contig, variant.position, variant.reference.size() + variant.alternative.size(), variant.reference,
          variant.alternative);
    }
    bool operator<(const Change& other) const { return key() < other.key(); }
  };

  size_t contig_of(const Records& targets, uint32_t index) {
    const std::string name(targets.names[index]);
    const auto refuse = [&](const std::string& rule) {
      throw InputError(targets.origin + ": VCF cannot hold the target " + quote(name) + ": " + rule + "; rename it");
    };
    if (name.find_first_of(",<>\"") != std::string::npos || name.starts_with('#'))
      refuse("a contig's name has none of , < > \" and does not start with #");
    const auto length = static_cast<size_t>(targets.length(index));
    const uint64_t print =
        Fingerprint().add({reinterpret_cast<const char*>(targets.sequences.symbols(index)), length}).value();
    const auto [place, is_new] = contig_numbers_.try_emplace(name, contigs_.size());
    if (is_new) contigs_.push_back({name, targets.length(index), print});
    if (contigs_[place->second].fingerprint != print) refuse("another sequence has that name");
    return place->second;
  }

  Sample& add_sample(const Records& queries, uint32_t index) {
    const auto [name, is_new] = sample_names_.emplace(queries.names[index]);
    if (!is_new)
      throw InputError(queries.origin + ": each query is a sample in VCF, but " + quote(*name) + " comes twice");
    return samples_.emplace_back(Sample{*name});
  }

  std::vector<Contig> contigs_;
  std::unordered_map<std::string, size_t> contig_numbers_;
  std::vector<size_t> held_contigs_;
  std::vector<Sample> samples_;
  std::unordered_set<std::string> sample_names_;
  std::map<Change, std::vector<uint32_t>> carriers_;
};

template MakeFormat make<Vcf>;

}  // namespace pairwave::formats
