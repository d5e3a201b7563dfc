#include "core/output/spelling.hpp"

#include "core/engine/segments.hpp"

namespace pairwave {
namespace {

/// Writes letters one after another, or tokens with spaces between them.
class Letters {
 public:
  Letters(const Alphabet& alphabet, Text& text)
      : spaced_(alphabet.kind() == AlphabetKind::tokens), text_(text), start_(text.size()) {}

  void add(std::string_view letter) {
    if (spaced_ && text_.size() > start_) text_ << ' ';
    text_ << letter;
  }
  void repeat(std::string_view letter, int count) {
    for (int k = 0; k < count; ++k) add(letter);
  }

 private:
  bool spaced_;
  Text& text_;
  size_t start_;
};

/// Writes changes with commas between them.
class Changes {
 public:
  /// Changes in this reading are numbered along its record, which has this length. A codon has its lowest base's
  /// number.
  Changes(const Alphabet& alphabet, Reading reading, int length, Text& text)
      : alphabet_(alphabet), reading_(reading), length_(length), text_(text), start_(text.size()) {}

  /// The letters `from` of one sequence, along which changes are numbered, become the letters `to` of the other.
  void add(Segment::Kind kind, Span from, Span to, const auto& old_letter, const auto& new_letter) {
    if (kind == Segment::Kind::match) return;
    if (kind == Segment::Kind::mismatch) {
      for (int k = 0; k < from.size(); ++k)
        next() << old_letter(from.first + k)
               << reading_.to_record({from.first + k, from.first + k + 1}, length_).first + 1
               << new_letter(to.first + k);
      return;
    }
    next() << (from.empty() ? "" : "del") << (to.empty() ? "" : "ins");
    from = reading_.to_record(from, length_);
    if (from.size() > 1) text_ << from.first + 1 << '-';
    text_ << from.last << (to.empty() ? "" : ":");
    Letters letters(alphabet_, text_);
    for (int k = to.first; k < to.last; ++k) letters.add(new_letter(k));
  }

 private:
  Text& next() { return text_ << (text_.size() > start_ ? "," : ""); }

  const Alphabet& alphabet_;
  Reading reading_;
  int length_;
  Text& text_;
  size_t start_;
};

}  // namespace

void write_sequence(const Alphabet& alphabet, const uint8_t* symbols, int length, Text& text) {
  Letters letters(alphabet, text);
  for (int k = 0; k < length; ++k) letters.add(alphabet.spell(symbols, k));
}

void write_common_subsequence(const Result& result, Text& text) {
  Letters letters(result.scoring().alphabet, text);
  result.for_each_column([&](Op op, int i, int /*j*/) {
    if (op == Op::match) letters.add(result.query_letter(i));
  });
}

void write_gapped_query(const Result& result, Text& text) {
  Letters letters(result.scoring().alphabet, text);
  result.for_each_column(
      [&](Op op, int i, int /*j*/) { letters.add(op == Op::deletion ? "-" : result.query_letter(i)); });
}

void write_gapped_target(const Result& result, Text& text) {
  Letters letters(result.scoring().alphabet, text);
  result.for_each_column(
      [&](Op op, int /*i*/, int j) { letters.add(op == Op::insertion ? "-" : result.target_letter(j)); });
}

void write_in_target_columns(const Result& result, Text& text) {
  Letters letters(result.scoring().alphabet, text);
  if (!result.comparable()) return letters.repeat("N", result.target_length());
  int done = 0;
  for (const Segment& segment : segments_along_target(result)) {
    // Where a query goes round a circle more than once, a place gets only one of its letters.
    letters.repeat("-", segment.target_start - done);
    for (int j = std::max(done, segment.target_start); j < segment.target_end; ++j) {
      letters.add(segment.kind == Segment::Kind::deletion ? "-"
                  : segment.kind == Segment::Kind::replacement
                      ? "N"
                      : result.query_letter(segment.query_start + j - segment.target_start));
    }
    done = std::max(done, segment.target_end);
  }
  letters.repeat("-", result.target_length() - done);
}

void write_gaps(const Alphabet& alphabet, int count, Text& text) { Letters(alphabet, text).repeat("-", count); }

void write_differences(const Result& result, Text& text) {
  Changes changes(result.scoring().alphabet, result.view().target.frame > 0 ? result.view().target : Reading(),
                  result.target_length(), text);
  for (const Segment& segment : segments_along_target(result)) {
    changes.add(
        segment.kind, {segment.target_start, segment.target_end}, {segment.query_start, segment.query_end},
        [&](int j) { return result.target_letter(j); }, [&](int i) { return result.query_letter(i); });
  }
}

void write_query_differences(const Result& result, Text& text) {
  const Alphabet& alphabet = result.scoring().alphabet;
  const Reading reading = result.view().query;
  Changes changes(alphabet, reading.frame > 0 ? reading : Reading(), result.query_length(), text);
  std::vector<Segment> segments = segments_of(result);
  // On the minus strand, both sequences are read the other way.
  const Reading turned = {.reverse = reading.reverse && reading.frame == 0};
  const int m = result.rows();
  const int n = result.alignment().target_end;
  const auto spelling = [&](const uint8_t* symbols, int length) {
    return [=, &alphabet](int k) {
      return turned.reverse ? alphabet.letters().substr(Alphabet::complement(symbols[length - 1 - k]), 1)
                            : alphabet.spell(symbols, k);
    };
  };
  if (turned.reverse) std::ranges::reverse(segments);
  for (const Segment& segment : segments) {
    changes.add(segment.kind, turned.to_record({segment.query_start, segment.query_end}, m),
                turned.to_record({segment.target_start, segment.target_end}, n), spelling(result.query_symbols(), m),
                spelling(result.target_symbols(), n));
  }
}

}  // namespace pairwave
