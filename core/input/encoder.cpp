#include "core/input/encoder.hpp"

#include <algorithm>
#include <bit>

#include "kernels/cpu/encode.hpp"

namespace pairwave {
namespace {

constexpr auto kStopSymbol = static_cast<uint8_t>(Alphabet::kProtein.find('*'));

bool is_lowercase(char c) { return c >= 'a' && c <= 'z'; }
bool continues_character(char c) { return (c & 0xc0) == 0x80; }
bool is_gap(char c) { return c == '-' || c == '.'; }

}  // namespace

std::string place_of_record(const std::string& origin, uint64_t line, std::string_view name) {
  const std::string record = name.empty() ? ": a record without a name" : ": record " + quote(name);
  return origin + (line > 0 ? ": line " + std::to_string(line) : "") + record;
}

void refuse_length(const std::string& place, int64_t limit) {
  throw InputError(place + " is over the limit of " + std::to_string(limit) + " residues");
}

void Encoder::begin(const Start& start) {
  text_bytes_ = start.name.size();
  if (options_.headers || options_.full_names) {
    add_header(start);
  } else {
    records_.names.add(start.name);
  }
  if (start.place) records_.places.push_back(*start.place);
  last_ = Last::other;
  line_ = start.line;
  kind_ = start.kind;
  has_t_ = has_u_ = false;
  length_ = 0;
  if (reads_fields_ && !fields_.begin(start))
    throw InputError(place() + " has a header in which `--header-pattern` finds no match");
}

void Encoder::add_header(const Start& start) {
  std::string header(start.header.empty() ? start.name : trimmed(start.header));
  std::ranges::replace_if(
      header, [](char c) { return is_blank(c) || c == '\0'; }, ' ');
  text_bytes_ = 2 * header.size();
  if (options_.headers) records_.headers.add(header);
  if (options_.full_names) return records_.names.add(as_one_word(header));
  records_.names.add(start.name);
}

void Encoder::add_sequence(std::string_view piece) {
  if (options_.uracil) note_uracil(piece);
  if (alphabet_.tokens()) {
    add_tokens(piece);
  } else if (!add_tidy(piece)) {
    add_untidy(piece);
  }
  if (std::cmp_greater(length_, next_limit_)) check_length();
}

/// Takes the piece only if it is nothing but letters.
bool Encoder::add_tidy(std::string_view piece) {
  if (oddities_ || options_.lowercase) return false;
  if (!cpu::encode_letters(alphabet_.codes(), piece, records_.sequences.open(length_ + piece.size()) + length_))
    return false;
  length_ += piece.size();
  if (!piece.empty()) last_ = Last::letter;
  return true;
}

void Encoder::add_text(std::string_view text) {
  if (alphabet_.kind() == AlphabetKind::text) {
    add_tokens(text);  // A line break is a character like any other.
  } else if (alphabet_.tokens() || options_.uracil || !add_tidy(text)) {
    RecordSink::add_text(text);
  }
  end_line();
  if (std::cmp_greater(length_, next_limit_)) check_length();
}

bool Encoder::add_symbols(std::span<const uint8_t> symbols) {
  if (oddities_ || options_.lowercase || (options_.uracil && !has_t_)) return false;
  std::ranges::copy(symbols, records_.sequences.open(length_ + symbols.size()) + length_);
  length_ += symbols.size();
  last_ = Last::letter;
  if (std::cmp_greater(length_, next_limit_)) check_length();
  return true;
}

void Encoder::check_length() {
  if (std::exchange(next_limit_, options_.max_residues) != options_.max_residues) options_.on_large();
  if (std::cmp_greater(length_, options_.max_residues)) refuse_length(place(), options_.max_residues);
}

void Encoder::add_tokens(std::string_view piece) {
  const bool characters = alphabet_.kind() == AlphabetKind::text;
  for (const char c : piece) {
    if (characters ? !continues_character(c) : is_blank(c)) end_line();
    if (characters || !is_blank(c)) token_ += c;
  }
}

void Encoder::end_line() {
  last_ = Last::other;
  if (token_.empty()) return;
  add_token(token_);
  token_.clear();
}

void Encoder::add_token(std::string_view token) {
  const uint32_t number = alphabet_.number(token);
  const size_t bytes = length_++ * sizeof number;
  std::memcpy(records_.sequences.open(bytes + sizeof number) + bytes, &number, sizeof number);
  if (std::cmp_greater(length_, next_limit_)) check_length();
}

void Encoder::add_untidy(std::string_view piece) {
  Oddities& odd = oddities_ ? *oddities_ : oddities_.emplace(Oddities());
  const bool read = kind_ == Kind::read;
  uint8_t* symbols = records_.sequences.open(length_ + piece.size());
  for (size_t at = 0; at < piece.size() && odd.fault.empty(); ++at) {
    const uint8_t code =
        alphabet_.codes()[static_cast<uint8_t>((read || options_.keep_gaps) && is_gap(piece[at]) ? '?' : piece[at])];
    const Last kind = code == Alphabet::kDigit ? Last::digit : code < Alphabet::kSpecial ? Last::letter : Last::other;
    const Last before = std::exchange(last_, kind);
    if (kind == Last::digit) odd.last_digit = piece[at];
    if (kind != before && kind != Last::other && before != Last::other) {
      note_digit(odd.last_digit);
    } else if (odd.half_a_space) {
      odd.half_a_space = false;
      if (piece[at] != kNoBreakSpace[1]) note_fault(kNoBreakSpace[0] + std::string(piece.substr(at, 1)));
    } else if (code < Alphabet::kSpecial || code == Alphabet::kStop) {
      odd.stops = odd.stops || code == Alphabet::kStop;
      if (options_.lowercase && is_lowercase(piece[at])) note_lowercase();
      symbols[length_++] = code == Alphabet::kStop ? kStopSymbol : code;
    } else if (code == Alphabet::kForeign || code == Alphabet::kUnscored) {
      odd.half_a_space = !read && piece[at] == kNoBreakSpace[0];
      if (!odd.half_a_space) note_fault(piece.substr(at));
    } else if (piece[at] == '-' && kind_ == Kind::cell && options_.patterns) {
      odd.fault = " has a '-' in " + quote(piece) + ", which may set off a label such as -MGB; leave only the letters";
    } else {
      odd.gaps = odd.gaps || code == Alphabet::kGap;
    }
  }
}

void Encoder::add_qualities(std::string_view piece) {
  if (options_.qualities) records_.qualities.extend(piece);
}

void Encoder::add_tags(std::string_view piece) {
  if (reads_fields_) fields_.add_tags(piece);
  if (!options_.tags) return;
  records_.tags.extend(piece);
  text_bytes_ += piece.size();
}

void Encoder::end(bool reversed) {
  if (oddities_) finish_untidy();
  if (reversed) reverse_complement();
  if (options_.lowercase) close_lowercase(reversed);
  if (options_.qualities) records_.qualities.close();
  if (options_.tags) records_.tags.close();
  if (reads_fields_) fields_.end(records_.fields);
  for (const StringList& field : records_.fields) text_bytes_ += field[field.size() - 1].size();
  if (options_.uracil) records_.is_rna.push_back(has_u_ && !has_t_);
  const size_t bytes = length_ * alphabet_.symbol_bytes();
  records_.sequences.close(static_cast<int>(length_), bytes);
  records_.residues += static_cast<int64_t>(length_);
  records_.largest = std::max(records_.largest, text_bytes_ + bytes * (kind_ == Kind::read ? 2 : 1));
}

void Encoder::note_uracil(std::string_view piece) {
  has_t_ = has_t_ || piece.find_first_of("Tt") != std::string_view::npos;
  has_u_ = has_u_ || (!has_t_ && piece.find_first_of("Uu") != std::string_view::npos);
}

void Encoder::note_lowercase() {
  const auto place = static_cast<int>(length_);
  if (lowercase_.empty() || lowercase_.back().last < place) lowercase_.push_back({place, place});
  ++lowercase_.back().last;
}

void Encoder::close_lowercase(bool reversed) {
  if (reversed) {
    const auto length = static_cast<int>(length_);
    std::ranges::reverse(lowercase_);
    for (Span& span : lowercase_) span = {length - span.last, length - span.first};
  }
  records_.lowercase.add({reinterpret_cast<const char*>(lowercase_.data()), lowercase_.size() * sizeof(Span)});
  lowercase_.clear();
}

void Encoder::finish_untidy() {
  if (oddities_->half_a_space) note_fault(kNoBreakSpace.substr(0, 1));
  const Oddities odd = *std::exchange(oddities_, std::nullopt);
  if (!odd.fault.empty() && options_.skip_invalid) return records_.invalid.push_back(records_.size());
  if (!odd.fault.empty()) throw InputError(place() + odd.fault + "; `--skip-invalid` skips such records");
  if (length_ == 0 && odd.last_digit != 0) {
    throw InputError(place() + " holds only numbers; to compare numbers, give `--alphabet tokens`");
  }
  if (odd.gaps) options_.warn_of_gaps(place() + " has gap characters ('-' or '.'); they are dropped from every record");
  if (!odd.stops) return;
  const uint8_t* symbols = records_.sequences.open(length_);
  if (symbols[length_ - 1] == kStopSymbol) --length_;
  if (records_.qualities.open().size() > length_) records_.qualities.shorten_open(length_);
  if (alphabet_.forbids(kStopSymbol) && std::count(symbols, symbols + length_, kStopSymbol) > 0) {
    throw InputError(place() + " has an inner '*', for which the matrix has no row, and no X either");
  }
}

/// It goes by way of the letters, because the alphabet may not be DNA, or its matrix may lack a complement.
void Encoder::reverse_complement() {
  static const Alphabet dna(AlphabetKind::dna);
  const std::span<uint8_t> symbols(records_.sequences.open(length_), length_);
  std::ranges::reverse(records_.qualities.open());
  std::ranges::reverse(symbols);
  for (uint8_t& symbol : symbols) {
    const uint8_t base = dna.codes()[alphabet_.letters()[symbol]];
    if (base < Alphabet::kSpecial) symbol = alphabet_.codes()[Alphabet::kDna[Alphabet::complement(base)]];
    if (symbol == Alphabet::kUnscored) throw InputError(place() + " has a letter for which the matrix has no row");
  }
}

/// The fault is the character that starts `rest`.
void Encoder::note_fault(std::string_view rest) {
  const auto byte = static_cast<uint8_t>(rest[0]);
  const bool dna = alphabet_.kind() == AlphabetKind::dna;
  std::string cause = dna ? "which is not DNA" : "which is not an amino acid";
  if (alphabet_.codes()[byte] == Alphabet::kUnscored) {
    cause = std::string("for which the matrix has no row, and no ") + (dna ? 'N' : 'X') + " either";
  } else if (dna && (byte == '*' || Alphabet::kProteinOnly.find(rest[0]) != std::string_view::npos)) {
    cause += "; `--alphabet protein` would take it";
    if (std::toupper(byte) == 'I') cause += ", and `--alphabet dna` reads it as inosine";
  } else if (byte == '>') {
    cause += "; a line break may be missing before a header";
  }
  const std::string_view character = rest.substr(0, std::clamp(std::countl_one(byte), 1, 4));
  oddities_->fault = " has " + quote(character) + " at position " + std::to_string(length_ + 1) + ", " + cause;
}

void Encoder::note_digit(char digit) {
  oddities_->fault = " has the digit " + quote({&digit, 1}) + " beside a letter, near position " +
                     std::to_string(length_ + 1) + "; colour space cannot be compared, and a position number needs " +
                     "a space after it";
}

std::string Encoder::place() const {
  return place_of_record(records_.origin, line_, records_.names[records_.names.size() - 1]);
}

}  // namespace pairwave
