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
  letters.repeat("-", result.alignment().target_start);
  for (const Segment& segment : segments_of(result)) {
    const int length = segment.target_end - segment.target_start;
    if (segment.kind == Segment::Kind::deletion || segment.kind == Segment::Kind::replacement) {
      letters.repeat(segment.kind == Segment::Kind::deletion ? "-" : "N", length);
    } else {
      for (int k = 0; k < length; ++k) letters.add(result.query_letter(segment.query_start + k));
    }
  }
  letters.repeat("-", result.target_length() - result.alignment().target_end);
}

void write_gaps(const Alphabet& alphabet, int count, Text& text) { Letters(alphabet, text).repeat("-", count); }

void write_differences(const Result& result, Text& text) {
  const Alphabet& alphabet = result.scoring().alphabet;
  const size_t start = text.size();
  const auto next = [&]() -> Text& { return text << (text.size() > start ? "," : ""); };
  for (const auto [kind, query_start, query_end, target_start, target_end] : segments_of(result)) {
    if (kind == Segment::Kind::match) continue;
    if (kind == Segment::Kind::mismatch) {
      for (int i = query_start, j = target_start; i < query_end; ++i, ++j)
        next() << result.target_letter(j) << j + 1 << result.query_letter(i);
      continue;
    }
    next() << (target_end > target_start ? "del" : "") << (query_end > query_start ? "ins" : "");
    if (target_end > target_start + 1) text << target_start + 1 << '-';
    text << target_end;
    if (query_end == query_start) continue;
    write_sequence(alphabet, result.query_symbols() + query_start * alphabet.symbol_bytes(), query_end - query_start,
                   text << ':');
  }
}

}  // namespace pairwave
