#include "core/sequences/records.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "core/scoring/alphabet.hpp"

namespace pairwave {
namespace {

void add_reading(std::span<const uint8_t> symbols, Reading /*reading*/, SequenceSet& set) {
  std::transform(symbols.rbegin(), symbols.rend(), set.open(symbols.size()), Alphabet::complement);
  set.close(static_cast<int>(symbols.size()), symbols.size());
}

}  // namespace

void StringList::append(const StringList& other, size_t first, size_t last) {
  if (other.size() == 0) return;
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

void Records::append_part(const Records& other, size_t index, Span part) {
  sequences.add(symbols_of(other.sequences, index).subspan(part.first, part.size()), part.size());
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
  for (auto next = std::ranges::upper_bound(spans, part.first, {}, &Span::last);
       next != spans.end() && (*next).first < part.last; ++next) {
    const Span own = {std::max((*next).first, part.first) - part.first, std::min((*next).last, part.last) - part.first};
    lowercase.extend({reinterpret_cast<const char*>(&own), sizeof own});
  }
  lowercase.close();
}

void Records::add_readings(const Scoring& scoring, Side side) {
  for (const View& view : scoring.views) {
    const Reading reading = view.of(side);
    if (read_as(reading).size() == size()) continue;
    SequenceSet& set = other_readings[reading.number() - 1];
    for (uint32_t index = set.size(); index < size(); ++index) add_reading(symbols_of(sequences, index), reading, set);
    if (sequences.held()) set.hold();
  }
}

void Records::clear() {
  names.clear();
  sequences.clear();
  for (SequenceSet& set : other_readings) set.clear();
  qualities.clear();
  headers.clear();
  tags.clear();
  lowercase.clear();
  is_rna.clear();
  places.clear();
  memberships.clear();
  residues = 0;
  largest = 0;
}

}  // namespace pairwave
