#include "core/engine/records.hpp"

#include <algorithm>
#include <numeric>

#include "core/scoring/alphabet.hpp"

namespace pairwave {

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
  if (!other.places.empty()) places.insert(places.end(), other.places.data() + first, other.places.data() + last);
  sequences.append(other.sequences, first, last);
  const std::span<const int> lengths = other.sequences.lengths().subspan(first, last - first);
  residues = std::accumulate(lengths.begin(), lengths.end(), residues);
  largest = std::max(largest, other.largest);
}

Records Records::subset(std::span<const uint32_t> indices) const {
  Records chosen{.origin = origin, .largest = largest};
  size_t bytes = 0;
  for (const uint32_t index : indices) bytes += sequences.bytes_of(index, index + 1);
  chosen.sequences.reserve(bytes);
  // The records lie all over memory, so a group of them is asked for before the first is copied.
  constexpr size_t kGroup = 64;
  for (size_t first = 0; first < indices.size(); first += kGroup) {
    const std::span<const uint32_t> group = indices.subspan(first, std::min(kGroup, indices.size() - first));
    for (const uint32_t index : group) {
      __builtin_prefetch(names[index].data());
      __builtin_prefetch(sequences.symbols(index));
      chosen.residues += length(index);
    }
    for (const uint32_t index : group) {
      chosen.names.add(names[index]);
      chosen.sequences.add({sequences.symbols(index), sequences.bytes_of(index, index + 1)}, length(index));
    }
  }
  chosen.sequences.hold();
  return chosen;
}

void Records::add_reverse_complements() {
  for (uint32_t index = reversed.size(); index < size(); ++index) {
    const int count = length(index);
    const uint8_t* symbols = sequences.symbols(index);
    std::transform(std::reverse_iterator(symbols + count), std::reverse_iterator(symbols), reversed.open(count),
                   Alphabet::complement);
    reversed.close(count, count);
  }
}

void Records::clear() {
  names.clear();
  sequences.clear();
  reversed.clear();
  qualities.clear();
  headers.clear();
  tags.clear();
  places.clear();
  memberships.clear();
  residues = 0;
  largest = 0;
}

}  // namespace pairwave
