#include "core/filters/twins.hpp"

#include <bit>
#include <string_view>
#include <utility>

namespace pairwave {

std::vector<uint32_t> first_twins(const Scheme& scheme, const SequenceSet& set, std::span<const uint32_t> indices) {
  const auto bytes_at = [&](size_t place) {
    return std::string_view(reinterpret_cast<const char*>(set.symbols(indices[place])),
                            set.length(indices[place]) * (scheme.tokens ? sizeof(uint32_t) : 1));
  };
  std::vector<uint32_t> table(std::bit_ceil(2 * indices.size()), UINT32_MAX);
  std::vector<uint32_t> firsts(indices.size());
  for (uint32_t place = 0; place < indices.size(); ++place) {
    size_t slot = std::hash<std::string_view>()(bytes_at(place)) & (table.size() - 1);
    while (table[slot] != UINT32_MAX && bytes_at(table[slot]) != bytes_at(place))
      slot = (slot + 1) & (table.size() - 1);
    firsts[place] = table[slot] = std::min(table[slot], place);
  }
  return firsts;
}

TwinQueries::TwinQueries(const Scheme& scheme, const SequenceSet& set, std::vector<uint32_t> queries, Shape shape,
                         bool merge)
    : shape_(shape) {
  if (!merge) {
    distinct_ = std::move(queries);
    return;
  }
  const std::vector<uint32_t> firsts = first_twins(scheme, set, queries);
  twins_.resize(queries.back() - queries[0] + 1);
  for (size_t place = 0; place < queries.size(); ++place) {
    Twin& own = twins_[queries[place] - queries[0]];
    own.first = queries[firsts[place]];
    Twin& first = twins_[own.first - queries[0]];
    if (&own == &first || (shape == Shape::others && !std::exchange(first.has_second, true))) {
      distinct_.push_back(queries[place]);
    } else {
      own.next = std::exchange(first.next, queries[place]);
    }
  }
  if (distinct_.size() == queries.size()) twins_.clear();
}

}  // namespace pairwave
