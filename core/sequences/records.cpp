#include "core/sequences/records.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "core/scoring/alphabet.hpp"
#include "core/system/messages.hpp"

namespace pairwave {
namespace {

void add_reading(std::span<const uint8_t> symbols, Reading reading, const Scoring& scoring, SequenceSet& set) {
  std::vector<uint8_t> copies;
  for (int copy = 0; reading.copies > 1 && copy < reading.copies; ++copy)
    copies.insert(copies.end(), symbols.begin(), symbols.end());
  if (reading.copies > 1) symbols = copies;
  reading.copies = 1;
  const auto size = static_cast<int>(symbols.size());
  const int length = reading.from_copies({0, size}, size).size();
  uint8_t* const letters = set.open(length);
  if (reading == Reading()) {
    std::ranges::copy(symbols, letters);
  } else if (reading.frame == 0) {
    std::transform(symbols.rbegin(), symbols.rend(), letters, Alphabet::complement);
  } else {
    const GeneticCode& code = *scoring.genetic_code;
    const auto base = [&](int k) { return reading.reverse ? Alphabet::complement(symbols[size - 1 - k]) : symbols[k]; };
    for (int k = 0, at = reading.frame - 1; k < length; ++k, at += 3)
      letters[k] = code(base(at), base(at + 1), base(at + 2));
  }
  set.close(length, length);
}

}  // namespace

void StringList::append(const StringList& other, size_t first, size_t last) {
  if (other.size() == 0) return;
  if (ends_.empty()) ends_.push_back(0);
  const size_t known = ends_.size();
  const size_t shift = bytes_.size() - other.ends_[first];
  bytes_.append(other.bytes_, other.ends_[first], other.ends_[last] - other.ends_[first]);
  ends_.insert(ends_.end(), other.ends_.data() + first + 1, other.ends_.data() + last + 1);
  for (size_t& end : std::span(ends_).subspan(known)) end += shift;
}

void Records::append(const Records& other, size_t first, size_t last) {
  if (size() == 0) origin = other.origin;
  names.append(other.names, first, last);
  qualities.append(other.qualities, first, last);
  headers.append(other.headers, first, last);
  tags.append(other.tags, first, last);
  lowercase.append(other.lowercase, first, last);
  fields.resize(other.fields.size());
  for (size_t k = 0; k < fields.size(); ++k) fields[k].append(other.fields[k], first, last);
  if (!other.groups.empty()) groups.insert(groups.end(), other.groups.data() + first, other.groups.data() + last);
  for (size_t k = first; k < last && !other.is_rna.empty(); ++k) is_rna.push_back(other.is_rna[k]);
  if (!other.places.empty()) places.insert(places.end(), other.places.data() + first, other.places.data() + last);
  sequences.append(other.sequences, first, last);
  const std::span<const int> lengths = other.sequences.lengths().subspan(first, last - first);
  residues = std::accumulate(lengths.begin(), lengths.end(), residues);
  largest = std::max(largest, other.largest);
}

std::vector<Span> Records::lowercase_of(size_t index) const {
  std::vector<Span> spans(lowercase[index].size() / sizeof(Span));
  std::ranges::copy(lowercase[index], reinterpret_cast<char*>(spans.data()));
  return spans;
}

void Records::append_part(const Records& other, size_t index, Reading reading, Span part) {
  sequences.add(symbols_of(other.read_as(reading), index).subspan(part.first, part.size()), part.size());
  residues += part.size();
  if (other.lowercase.size() == 0) return;
  // A genome has too many spans to copy for each part.
  const std::string_view bytes = other.lowercase[index];
  const auto span_at = [&](size_t k) {
    Span span;
    bytes.copy(reinterpret_cast<char*>(&span), sizeof span, k * sizeof span);
    return span;
  };
  const auto spans = std::views::iota(size_t{0}, bytes.size() / sizeof(Span)) | std::views::transform(span_at);
  const int length = other.length(index);
  const Span in_copies = reading.to_copies(part, length);
  // A codon is in lower case if any of its bases is.
  const int reach = reading.frame > 0 ? 2 : 0;
  std::vector<Span> own;
  for (int before = 0; before < in_copies.last; before += std::max(1, length)) {
    for (auto next = std::ranges::upper_bound(spans, in_copies.first - before, {}, &Span::last);
         next != spans.end() && before + (*next).first < in_copies.last; ++next) {
      const Span read = reading.from_copies({std::max(before + (*next).first - reach, in_copies.first),
                                             std::min(before + (*next).last + reach, in_copies.last)},
                                            length);
      own.push_back({read.first - part.first, read.last - part.first});
    }
  }
  if (reading.reverse) std::ranges::reverse(own);
  lowercase.extend({reinterpret_cast<const char*>(own.data()), own.size() * sizeof(Span)});
  lowercase.close();
}

void Records::add_readings(const Scoring& scoring, Side side) {
  for (const View& view : scoring.views) {
    const Reading reading = view.of(side);
    if (read_as(reading).size() == size()) continue;
    SequenceSet& set = other_readings[reading.number() - 1];
    for (uint32_t index = set.size(); index < size(); ++index) {
      if (length(index) > INT32_MAX / 2 / reading.copies && reading.copies > 1)
        throw InputError(origin + ": " + quote(names.or_empty(index)) + " is too long for a circle; try `--linear`");
      add_reading(symbols_of(sequences, index), reading, scoring, set);
    }
    if (sequences.held()) set.hold();
  }
}

Records Records::excerpt(std::span<const uint32_t> indices, const Scoring& scoring, Side side) const {
  Records copy;
  for (const uint32_t index : indices) copy.append(*this, index, index + 1);
  copy.add_readings(scoring, side);
  return copy;
}

void Records::clear() {
  names.clear();
  sequences.clear();
  for (SequenceSet& set : other_readings) set.clear();
  qualities.clear();
  headers.clear();
  tags.clear();
  lowercase.clear();
  for (StringList& field : fields) field.clear();
  groups.clear();
  invalid.clear();
  is_rna.clear();
  places.clear();
  memberships.clear();
  residues = 0;
  largest = 0;
}

}  // namespace pairwave
