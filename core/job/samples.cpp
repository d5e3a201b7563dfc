#include "core/job/samples.hpp"

#include <numeric>

#include "core/input/annotations.hpp"
#include "core/system/messages.hpp"

namespace pairwave {

void Samples::begin_file(std::string sample) {
  file_sample_name_ = std::move(sample);
  file_sample_.reset();
}

std::span<const uint64_t> Samples::add(const Records& block) {
  abundances_.clear();
  for (uint32_t record = 0; record < block.size(); ++record) {
    Annotations noted(block.headers[record]);
    const auto take = [&](std::span<const size_t> places, bool is_named, std::optional<std::string_view>& value) {
      const auto first =
          std::ranges::find_if(places, [&](size_t place) { return !block.fields[place][record].empty(); });
      if (first != places.end() || is_named)
        value = first != places.end() ? std::optional(block.fields[*first][record]) : std::nullopt;
    };
    take(fields_.of_size, options_.size_field.has_value(), noted.size);
    take(fields_.of_sample, options_.sample_field.has_value(), noted.sample);
    abundances_.push_back(abundance_of(block, record, noted.size.value_or("1")));
    if (options_.counts)
      counts_.push_back({noted.sample ? number_of(*noted.sample) : file_sample(), abundances_.back()});
  }
  return abundances_;
}

uint64_t Samples::abundance_of(const Records& block, uint32_t record, std::string_view size) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(block.origin + ": record " + quote(block.names[record]) + ' ' + cause);
  };
  // A data frame writes its counts so if some are missing.
  if (size.size() > 2 && size.ends_with(".0")) size.remove_suffix(2);
  uint64_t abundance = 0;
  const auto [end, error] = std::from_chars(size.begin(), size.end(), abundance);
  if (end != size.end() || size.empty())
    refuse("has the size " + quote(size) +
           ", which is not a whole number in digits; `--size-field` chooses another field, or none");
  if (error != std::errc() || abundance > INT64_MAX - total_) refuse("makes the sum of the sizes too large to count");
  total_ += abundance;
  return abundance;
}

uint32_t Samples::number_of(std::string_view sample) {
  const auto [entry, added] = numbers_.try_emplace(std::string(sample), names_.size());
  if (added) names_.emplace_back(sample);
  return entry->second;
}

uint32_t Samples::file_sample() {
  if (!file_sample_) file_sample_ = number_of(file_sample_name_);
  return *file_sample_;
}

void Samples::write_counts(const cluster::Collection& collection, const cluster::Clusters& clusters,
                           const Dialect& dialect, Sink& sink) const {
  // The table is mostly zeros, so it is never held. The records are sorted by cluster instead.
  const Records& representatives = clusters.representatives;
  const auto cluster_of = [&](size_t record) { return clusters.of_sequence[collection.sequence_of(record)]; };
  std::vector<size_t> ends(representatives.size());
  for (size_t record = 0; record < counts_.size(); ++record) ++ends[cluster_of(record)];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), size_t{0});
  std::vector<Count> sorted(counts_.size());
  for (size_t record = 0; record < counts_.size(); ++record) sorted[ends[cluster_of(record)]++] = counts_[record];

  Text text;
  text << "#OTU ID";
  for (const std::string& name : names_) dialect.write(name, text << dialect.separator);
  text << dialect.line_end;
  std::vector<uint64_t> row(names_.size());
  for (size_t cluster = 0, next = 0; cluster < representatives.size(); ++cluster) {
    for (; next < ends[cluster]; ++next) row[sorted[next].sample] += sorted[next].abundance;
    dialect.write(id_in(representatives.names[cluster]), text);
    for (uint64_t& count : row) text << dialect.separator << std::exchange(count, 0);
    write_when_full(text << dialect.line_end, sink);
  }
  sink.write(text.view());
}

}  // namespace pairwave
