#include "core/output/spelling.hpp"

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
  void add_gaps(int count) {
    for (int k = 0; k < count; ++k) add("-");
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
  letters.add_gaps(result.alignment().target_start);
  result.for_each_column([&](Op op, int i, int /*j*/) {
    if (op != Op::insertion) letters.add(op == Op::deletion ? "-" : result.query_letter(i));
  });
  letters.add_gaps(result.target_length() - result.alignment().target_end);
}

void write_gaps(const Alphabet& alphabet, int count, Text& text) { Letters(alphabet, text).add_gaps(count); }

void write_differences(const Result& result, Text& text) {
  const Alphabet& alphabet = result.scoring().alphabet;
  const size_t start = text.size();
  const auto next = [&]() -> Text& { return text << (text.size() > start ? "," : ""); };
  int i = result.alignment().query_start;
  int j = result.alignment().target_start;
  for (const Run run : result.cigar()) {
    const int length = run.length();
    for (int k = 0; run.op() == Op::mismatch && k < length; ++k) {
      next() << result.target_letter(j + k) << j + k + 1 << result.query_letter(i + k);
    }
    if (run.op() == Op::insertion) {
      write_sequence(alphabet, result.query_symbols() + i * alphabet.symbol_bytes(), length,
                     next() << "ins" << j << ':');
    } else if (run.op() == Op::deletion) {
      next() << "del" << j + 1;
      if (length > 1) text << '-' << j + length;
    }
    i += run.op() != Op::deletion ? length : 0;
    j += run.op() != Op::insertion ? length : 0;
  }
}

}  // namespace pairwave
