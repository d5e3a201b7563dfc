// Turns the SAM text of shards, or of reads whose mates are joined, into a SAM or BAM file.
#include <htslib/kstring.h>
#include <htslib/sam.h>

#include "core/output/bam.hpp"
#include "core/output/last_steps.hpp"
#include "core/output/references.hpp"
#include "core/output/sam_line.hpp"
#include "core/system/messages.hpp"

namespace pairwave {
namespace {

class SamMerger final : public Sink {
 public:
  SamMerger(OutputFile& file, ThreadPool& pool, bool gathers, bool bam)
      : next_(make_file_sink(file, pool, {.bgzf = bam, .header_last = gathers})),
        name_(file.name()),
        gathers_(gathers),
        bam_(bam) {
    if (!one_reference_ || !record_) throw std::bad_alloc();
  }

  void write_header(std::string_view header) override {
    if (gathers_) {
      header_ = header;
      return;
    }
    for_each_line(bam_ ? header : "", [&](std::string_view line) {
      if (const auto reference = Reference::declared_by(line)) references_.add(*reference, kOrigin);
    });
    pass_header_on(header);
  }

  void write(std::string_view lines) override {
    bytes_.clear();
    for_each_line(lines, [&](std::string_view line) {
      if (line.starts_with('@')) {
        references_.add(Reference::announced_by(line), kOrigin);
      } else if (bam_) {
        add_as_bam(line);
      } else {
        bytes_ << line << '\n';
      }
    });
    next_->write(bytes_.view());
  }

  void finish() override {
    if (gathers_) pass_header_on(references_.inserted_into(header_));
    next_->finish();
  }

 private:
  static constexpr std::string_view kOrigin = "the targets";
  /// htslib looks a record's reference up in a header. This one stands in, because the real one may be unfinished.
  static constexpr std::string_view kOneReference = "@SQ\tSN:r\tLN:2147483647\n";

  void pass_header_on(std::string_view header) {
    if (!bam_) return next_->write_header(header);
    Text bytes;
    write_bam_header(header, bytes);
    next_->write_header(bytes.view());
  }

  void add_as_bam(std::string_view line) {
    SamLine fields(line);
    const int32_t reference = references_.number_of(fields.reference);
    const int32_t mate_reference =
        fields.mate_reference == "=" ? reference : references_.number_of(fields.mate_reference);
    if (fields.reference != "*") fields.reference = "r";
    if (fields.mate_reference != "*") fields.mate_reference = "r";
    line_.clear();
    fields.write(line_);
    line_ << '\0';
    kstring_t text = {line_.size() - 1, line_.size(), line_.data()};
    if (sam_parse1(&text, one_reference_.get(), record_.get()) < 0) {
      throw InputError(name_ + ": BAM cannot hold the row of " + quote(line.substr(0, line.find('\t'))) +
                       ": it has a tag whose value does not suit its type, or too long a run in its CIGAR");
    }
    const bam1_t* parsed = record_.get();
    BamRecord record(
        {.name = bam_get_qname(parsed),
         .flags = parsed->core.flag,
         .reference = reference,
         .position = static_cast<int32_t>(parsed->core.pos),
         .mapping_quality = parsed->core.qual,
         .length = parsed->core.l_qseq,
         .cigar = {bam_get_cigar(parsed), parsed->core.n_cigar},
         .mate = {mate_reference, static_cast<int32_t>(parsed->core.mpos), static_cast<int32_t>(parsed->core.isize)}},
        bytes_);
    bytes_ << std::string_view(reinterpret_cast<const char*>(bam_get_seq(parsed)),
                               reinterpret_cast<const char*>(parsed->data) + parsed->l_data);
    record.finish();
  }

  std::unique_ptr<Sink> next_;
  std::string name_;
  bool gathers_;
  bool bam_;
  std::string header_;
  References references_;
  Text bytes_;
  Text line_;
  std::unique_ptr<sam_hdr_t, decltype(&sam_hdr_destroy)> one_reference_{
      sam_hdr_parse(kOneReference.size(), kOneReference.data()), sam_hdr_destroy};
  std::unique_ptr<bam1_t, decltype(&bam_destroy1)> record_{bam_init1(), bam_destroy1};
};

std::unique_ptr<Sink> assemble(OutputFile& file, ThreadPool& pool, LastStep step, bool bam) {
  auto merger = std::make_unique<SamMerger>(file, pool, step.kind == LastStep::Kind::gather_references, bam);
  return step.joins_mates ? with_joined_mates(std::move(merger)) : std::move(merger);
}

}  // namespace

std::unique_ptr<Sink> assemble_sam(OutputFile& file, ThreadPool& pool, LastStep step) {
  return assemble(file, pool, step, false);
}

std::unique_ptr<Sink> assemble_bam(OutputFile& file, ThreadPool& pool, LastStep step) {
  return assemble(file, pool, step, true);
}

}  // namespace pairwave
