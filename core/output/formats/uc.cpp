// USEARCH's cluster format: a line S for each representative, H for each other record, and then C for each cluster.
#include "core/output/formats/make.hpp"

namespace pairwave::formats {
namespace {

/// Writes a CIGAR as USEARCH does. It has M for all pairs of letters, leaves out a length of 1, and takes the target's
/// view, so its I and D are those of SAM swapped.
class CompactCigar {
 public:
  explicit CompactCigar(Text& text) : text_(text) {}

  void add(Op op, int length) {
    const char letter = "MMDI"[static_cast<int>(op)];
    if (length > 0 && letter != letter_) finish(letter);
    length_ += length;
  }

  void finish(char next_letter = 0) {
    if (length_ > 1) text_ << length_;
    if (length_ > 0) text_ << letter_;
    letter_ = next_letter;
    length_ = 0;
  }

 private:
  Text& text_;
  char letter_ = 0;
  int length_ = 0;
};

/// The format has no coordinates, so the letters outside the alignment count as gaps.
void write_alignment(const Result& result, Text& text) {
  const Alignment a = result.alignment();
  if (a.matches == result.query_length() && a.matches == result.target_length()) {
    text << '=';
    return;
  }
  CompactCigar cigar(text);
  cigar.add(Op::insertion, a.query_start);
  cigar.add(Op::deletion, a.target_start);
  for (const Run run : result.cigar()) cigar.add(run.op(), run.length());
  cigar.add(Op::insertion, result.query_length() - a.query_end);
  cigar.add(Op::deletion, result.target_length() - a.target_end);
  cigar.finish();
}

}  // namespace

class Uc final : public Format {
 public:
  explicit Uc(const FormatContext& context) : dna_(context.scoring.alphabet.kind() == AlphabetKind::dna) {}

  void write_pairs(const SlotResults& query, Text& text) const override {
    for (const ScoredPair& pair : query.pairs) {
      const Result result(query.results, pair);
      // Readers need a cluster's S line before its H lines.
      if (result.membership().comes_first)
        write_summary('S', result.cluster(), result.target_length(), result.target(), text);
      if (result.membership().represents) continue;
      if (!result.comparable()) {
        tabbed(text, 'H', result.cluster(), result.query_length(), "*\t*\t0\t0\t*", result.query(), result.target())
            << '\n';
        continue;
      }
      const Real percent = {100 * result.identity().value(), std::chars_format::fixed, 1};
      tabbed(text, 'H', result.cluster(), result.query_length(), percent, dna_ ? result.strand() : '.', "0\t0\t");
      write_alignment(result, text);
      tabbed(text, "", result.query(), result.target()) << '\n';
    }
  }

  void write_clusters(const Records& representatives, Text& text) const override {
    for (uint32_t cluster = 0; cluster < representatives.size(); ++cluster) {
      write_summary('C', cluster, representatives.memberships[cluster].cluster_size, representatives.names[cluster],
                    text);
    }
  }

 private:
  static void write_summary(char type, uint32_t cluster, uint64_t size, std::string_view name, Text& text) {
    tabbed(text, type, cluster, size, "*\t*\t*\t*\t*", name, "*\n");
  }

  bool dna_;
};

template MakeFormat make<Uc>;

}  // namespace pairwave::formats
