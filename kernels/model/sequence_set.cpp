#include "kernels/model/sequence_set.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <numeric>

namespace pairwave {

void SequenceSet::grow(size_t count) {
  Buffer<uint8_t> larger(std::max(count, 2 * bytes_.size()));
  if (!bytes_.empty()) std::memcpy(larger.data(), bytes_.data(), bytes_.size());
  bytes_.swap(larger);
}

void SequenceSet::prepare_to_add() {
  if (held_) end_version();
  lifetime_.begin();
}

void SequenceSet::end_version() {
  held_ = false;
  longest_first_.clear();
  lifetime_ = Lifetime();
}

void SequenceSet::close(int length, size_t count) {
  prepare_to_add();
  std::memset(open(count) + count, 0, kAlignment);
  offsets_.push_back(end_);
  lengths_.push_back(length);
  end_ += round_up(count, kAlignment);
}

void SequenceSet::add(std::span<const uint8_t> bytes, int length) {
  std::ranges::copy(bytes, open(bytes.size()));
  close(length, bytes.size());
}

void SequenceSet::append(const SequenceSet& other, size_t first, size_t last) {
  if (first == last) return;
  prepare_to_add();
  const size_t count = other.bytes_of(first, last);
  uint8_t* start = open(count);
  std::memcpy(start, other.symbols(first), count);
  std::memset(start + count, 0, kAlignment);
  const size_t known = size();
  const uint64_t shift = end_ - other.offsets_[first];
  offsets_.insert(offsets_.end(), other.offsets_.data() + first, other.offsets_.data() + last);
  for (uint64_t& offset : std::span(offsets_).subspan(known)) offset += shift;
  lengths_.insert(lengths_.end(), other.lengths_.data() + first, other.lengths_.data() + last);
  end_ += count;
}

void SequenceSet::clear() {
  end_ = 0;
  offsets_.clear();
  lengths_.clear();
  end_version();
}

void SequenceSet::hold() {
  longest_first_ = longest_first(0, size());
  held_ = true;
  lifetime_.begin();
}

std::vector<uint32_t> SequenceSet::longest_first(uint32_t first, uint32_t last) const {
  constexpr uint32_t kSortCostPerIndex = 32;
  std::vector<uint32_t> indices;
  // For a large range, picking it out of the order that hold() made is cheaper than sorting it.
  if (held() && last - first > size() / kSortCostPerIndex) {
    indices.resize(last - first + 1);
    size_t count = 0;
    for (const uint32_t index : longest_first_) {
      indices[count] = index;
      count += index - first < last - first ? 1 : 0;
    }
    indices.pop_back();
    return indices;
  }
  indices.resize(last - first);
  std::iota(indices.begin(), indices.end(), first);
  return longest_first(std::move(indices));
}

std::vector<uint32_t> SequenceSet::longest_first(std::vector<uint32_t> indices) const {
  size_t longest = 0;
  for (const uint32_t index : indices) longest = std::max<size_t>(longest, lengths_[index]);
  if (longest >= indices.size()) {
    std::ranges::stable_sort(indices, std::greater(), [&](uint32_t index) { return lengths_[index]; });
    return indices;
  }
  // Many short sequences are sorted faster by counting.
  std::vector<uint32_t> places(longest + 1);
  for (const uint32_t index : indices) ++places[longest - lengths_[index]];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), uint32_t{0});
  std::vector<uint32_t> sorted(indices.size());
  for (const uint32_t index : indices) sorted[places[longest - lengths_[index]]++] = index;
  return sorted;
}

}  // namespace pairwave
