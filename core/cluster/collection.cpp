#include "core/cluster/collection.hpp"

#include <bit>
#include <utility>

#include "core/engine/segments.hpp"
#include "core/system/for_each.hpp"
#include "kernels/support/prefetch.hpp"

namespace pairwave::cluster {
namespace {

uint32_t hash_of(std::span<const uint8_t> symbols) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(symbols.data()), symbols.size()});
}

/// The records lie all over memory, so a group of them is asked for before the first is copied.
void gather(const Records& from, std::span<const uint32_t> indices, Records& to) {
  constexpr size_t kGroup = 64;
  for (size_t first = 0; first < indices.size(); first += kGroup) {
    const std::span<const uint32_t> group = indices.subspan(first, std::min(kGroup, indices.size() - first));
    for (const uint32_t index : group) {
      touch(from.names[index].data());
      touch(from.sequences.symbols(index));
    }
    for (const uint32_t index : group) {
      to.names.add(from.names[index]);
      to.lowercase.append(from.lowercase, index, index + 1);
      if (!from.groups.empty()) to.groups.push_back(from.groups[index]);
      to.sequences.add({from.sequences.symbols(index), from.sequences.bytes_of(index, index + 1)}, from.length(index));
    }
  }
}

}  // namespace

void Collection::add(const Records& block, std::span<const uint64_t> abundances, uint64_t first_place) {
  if (block.size() > INT32_MAX - sequences_.size()) throw InputError(block.origin + ": too many distinct sequences");
  if (sequences_.size() == 0) sequences_.origin = block.origin;
  make_room(sequences_.size() + block.size());
  // The table is far larger than the cache, so all of the block's entries are asked for before the first is read.
  const auto group_of = [&](uint32_t k) { return block.groups.empty() ? 0 : block.groups[k]; };
  std::vector<uint32_t> hashes(block.size());
  for (uint32_t k = 0; k < block.size(); ++k) {
    hashes[k] = hash_of(block.symbols(k, symbol_bytes_)) + group_of(k) * 0x9e3779b9;
    prefetch(&table_[hashes[k] & (table_.size() - 1)]);
  }
  for (uint32_t k = 0; k < block.size(); ++k) {
    const std::span<const uint8_t> symbols = block.symbols(k, symbol_bytes_);
    Entry apart;
    Entry& entry = is_comparable_with_itself(scoring_, symbols) ? entry_for(hashes[k], symbols, group_of(k)) : apart;
    if (entry.sequence == Entry::kFree) {
      entry = {hashes[k], sequences_.size()};
      sequences_.names.add(block.names[k]);
      sequences_.lowercase.append(block.lowercase, k, k + 1);
      if (!block.is_rna.empty()) sequences_.is_rna.push_back(block.is_rna[k]);
      sequences_.sequences.add(symbols, block.length(k));
      if (!block.groups.empty()) sequences_.groups.push_back(block.groups[k]);
      sequences_.residues += block.length(k);
      abundances_.push_back(0);
      first_records_.push_back(records());
    }
    abundances_[entry.sequence] += abundances[k];
    sequence_of_.push_back(entry.sequence);
    places_.push_back(Numbering{first_place}(block, k));
  }
  names_.append(block.names, 0, block.size());
  if (keeps_headers_) headers_.append(block.headers, 0, block.size());
  if (keeps_fields_) fields_.resize(block.fields.size());
  for (size_t k = 0; k < fields_.size(); ++k) fields_[k].append(block.fields[k], 0, block.size());
  residues_ += block.residues;
  sequences_.largest = std::max(sequences_.largest, block.largest);
}

void Collection::make_room(size_t sequences) {
  if (2 * sequences <= table_.size()) return;
  const Buffer<Entry> old = std::exchange(table_, Buffer<Entry>(std::bit_ceil(2 * sequences)));
  for (const Entry& entry : old) {
    if (entry.sequence == Entry::kFree) continue;
    size_t place = entry.hash & (table_.size() - 1);
    while (table_[place].sequence != Entry::kFree) place = (place + 1) & (table_.size() - 1);
    table_[place] = entry;
  }
}

Collection::Entry& Collection::entry_for(uint32_t hash, std::span<const uint8_t> symbols, uint32_t group) {
  for (size_t place = hash;; ++place) {
    Entry& entry = table_[place & (table_.size() - 1)];
    if (entry.sequence == Entry::kFree) return entry;
    if (entry.hash == hash && (sequences_.groups.empty() || sequences_.groups[entry.sequence] == group) &&
        std::ranges::equal(sequences_.symbols(entry.sequence, symbol_bytes_), symbols))
      return entry;
  }
}

Records Collection::subset(std::span<const uint32_t> sequences) const {
  constexpr size_t kPerTask = 4096;
  std::vector<Records> parts(divide_up(sequences.size(), kPerTask));
  on_callers_pool(parts.size(), [&](size_t k) {
    gather(sequences_, sequences.subspan(k * kPerTask, std::min(kPerTask, sequences.size() - k * kPerTask)), parts[k]);
  });
  Records records;
  size_t bytes = 0;
  for (const Records& part : parts) bytes += part.sequences.bytes().size();
  records.sequences.reserve(bytes);
  for (Records& part : parts) {
    records.append(part, 0, part.size());
    part = {};
  }
  records.origin = sequences_.origin;
  records.largest = sequences_.largest;
  records.sequences.hold();
  return records;
}

Records Collection::first_records(std::span<const uint32_t> sequences) const {
  Records records = subset(sequences);
  for (size_t k = 0; !sequences_.is_rna.empty() && k < sequences.size(); ++k)
    records.is_rna.push_back(sequences_.is_rna[sequences[k]]);
  records.places.resize(sequences.size());
  std::ranges::transform(sequences, records.places.begin(), [&](uint32_t k) { return places_[first_records_[k]]; });
  for (size_t k = 0; keeps_headers_ && k < sequences.size(); ++k)
    records.headers.add(headers_[first_records_[sequences[k]]]);
  records.fields.resize(fields_.size());
  for (size_t field = 0; field < fields_.size(); ++field) {
    for (const uint32_t sequence : sequences) records.fields[field].add(fields_[field][first_records_[sequence]]);
  }
  return records;
}

void Collection::restore(size_t first, size_t last, Records& records) const {
  records.clear();
  records.origin = sequences_.origin;
  records.largest = sequences_.largest;
  records.names.append(names_, first, last);
  records.headers.append(headers_, first, last);
  records.fields.resize(fields_.size());
  for (size_t k = 0; k < fields_.size(); ++k) records.fields[k].append(fields_[k], first, last);
  records.places.assign(places_.data() + first, places_.data() + last);
  for (const uint32_t sequence : std::span(sequence_of_).subspan(first, last - first)) {
    records.sequences.add(sequences_.symbols(sequence, symbol_bytes_), sequences_.length(sequence));
    records.residues += sequences_.length(sequence);
  }
}

}  // namespace pairwave::cluster
