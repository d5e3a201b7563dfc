#include "core/input/encoder.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "kernels/cpu/translate.hpp"

namespace pairwave {
namespace {

/// Web pages and word processors put this where a space shows.
constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

}  // namespace

void Encoder::encode(RawRecord& record, SequenceSet& set) {
  if (alphabet_.tokens()) return encode_tokens(record, set);
  uint8_t* symbols = set.open(record.text.size());
  const size_t length = cpu::translate_letters(alphabet_.codes(), record.text, symbols)
                            ? record.text.size()
                            : encode_untidy(record, symbols);
  set.close(static_cast<int>(length), length);
}

void Encoder::encode_tokens(const RawRecord& record, SequenceSet& set) {
  size_t bytes = 0;
  for (std::string_view rest = trimmed(record.text); !rest.empty();) {
    const std::string_view token = rest.substr(0, std::ranges::find_if(rest, is_blank) - rest.begin());
    const uint32_t number = alphabet_.number(token);
    std::memcpy(set.open(bytes + sizeof number) + bytes, &number, sizeof number);
    bytes += sizeof number;
    rest = trimmed(rest.substr(token.size()));
  }
  set.close(static_cast<int>(bytes / sizeof(uint32_t)), bytes);
}

size_t Encoder::encode_untidy(RawRecord& record, uint8_t* symbols) {
  constexpr auto kStopSymbol = static_cast<uint8_t>(Alphabet::kProtein.find('*'));
  const std::string_view text = record.text;
  size_t length = 0;
  bool has_digits = false;
  bool has_gaps = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const uint8_t code = alphabet_.codes()[static_cast<uint8_t>(text[at])];
    has_digits = has_digits || code == Alphabet::kDigit;
    has_gaps = has_gaps || code == Alphabet::kGap;
    if (code < Alphabet::kSpecial || code == Alphabet::kStop) {
      if (!record.qualities.empty()) record.qualities[length] = record.qualities[at];
      symbols[length++] = code == Alphabet::kStop ? kStopSymbol : code;
    } else if (text.substr(at).starts_with(kNoBreakSpace)) {
      ++at;
    } else if (code == Alphabet::kForeign || code == Alphabet::kUnscored) {
      refuse(record, at, length + 1);
    }
  }
  if (length == 0 && has_digits) {
    throw InputError(place(record) + " holds only numbers; to compare numbers, give --alphabet tokens");
  }
  if (has_gaps && !std::exchange(warned_of_gaps_, true)) {
    warn_(place(record) + " has gap characters ('-' or '.'); they are dropped from every record");
  }
  if (length > 0 && symbols[length - 1] == kStopSymbol) --length;
  if (!record.qualities.empty()) record.qualities.resize(length);
  if (alphabet_.forbids_stops() && std::count(symbols, symbols + length, kStopSymbol) > 0) {
    throw InputError(place(record) + " has an inner '*', for which the matrix has no row, and no X either");
  }
  return length;
}

void Encoder::refuse(const RawRecord& record, size_t at, size_t position) const {
  const auto byte = static_cast<uint8_t>(record.text[at]);
  const bool dna = alphabet_.kind() == AlphabetKind::dna;
  std::string cause = dna ? "which is not DNA" : "which is not an amino acid";
  if (alphabet_.codes()[byte] == Alphabet::kUnscored) {
    cause = std::string("for which the matrix has no row, and no ") + (dna ? 'N' : 'X') + " either";
  } else if (dna && (byte == '*' || Alphabet::kProteinOnly.find(record.text[at]) != std::string_view::npos)) {
    cause += "; --alphabet protein would take it";
  } else if (byte == '>') {
    cause += "; a line break may be missing before a header";
  }
  const std::string_view character = std::string_view(record.text).substr(at, std::clamp(std::countl_one(byte), 1, 4));
  throw InputError(place(record) + " has " + quote(character) + " at position " + std::to_string(position) + ", " +
                   cause);
}

std::string Encoder::place(const RawRecord& record) const {
  return origin_ + (record.line > 0 ? ": line " + std::to_string(record.line) : "") + ": record " + quote(record.name);
}

void add_reverse_complement(const SequenceSet& set, SequenceSet& reversed) {
  const int length = set.length(set.size() - 1);
  const uint8_t* symbols = set.symbols(set.size() - 1);
  std::transform(std::reverse_iterator(symbols + length), std::reverse_iterator(symbols), reversed.open(length),
                 Alphabet::complement);
  reversed.close(length, length);
}

}  // namespace pairwave
