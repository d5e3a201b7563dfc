#include "core/job/samples.hpp"

#include <filesystem>
#include <numeric>
#include <unordered_set>

#include "core/job/annotations.hpp"

namespace pairwave {
namespace {

std::string sample_of_file(const std::string& path) {
  if (path == "-") return "stdin";
  std::filesystem::path name = std::filesystem::path(path).filename();
  constexpr std::array kCompressed = {".gz", ".bgz", ".bz2", ".xz", ".zst"};
  if (std::ranges::count(kCompressed, name.extension()) > 0) name = name.stem();
  return printable(name.stem().string());
}

}  // namespace

void Samples::begin_file(const std::string& path) {
  path_ = path;
  file_sample_.reset();
}

std::span<const uint64_t> Samples::add(const Records& block) {
  abundances_.clear();
  for (uint32_t record = 0; record < block.size(); ++record) {
    abundances_.push_back(abundance_of(block, record));
    if (!counting_) continue;
    const std::string_view sample = sample_in(block.headers[record]);
    counts_.push_back({sample.empty() ? file_sample() : number_of(sample), abundances_.back()});
  }
  return abundances_;
}

uint64_t Samples::abundance_of(const Records& block, uint32_t record) {
  const std::string_view header = block.headers[record];
  const std::string_view digits = size_in(header);
  const auto place = [&] { return block.origin + ": record " + quote(block.names[record]); };
  uint64_t abundance = 1;
  const bool fits = digits.empty() || std::from_chars(digits.begin(), digits.end(), abundance).ec == std::errc();
  if (!fits || abundance > INT64_MAX - total_)
    throw InputError(place() + " makes the sum of the sizes too large to count");
  total_ += abundance;
  const bool odd = digits.empty() ? header.find(";size=") != std::string_view::npos
                                  : digits.end() != header.end() && *digits.end() != ';' && *digits.end() != ' ';
  if (odd) warn_of_size_(place() + " has a size that is no whole number; it counts as " + std::to_string(abundance));
  return abundance;
}

uint32_t Samples::number_of(std::string_view sample) {
  const auto [entry, added] = numbers_.try_emplace(std::string(sample), names_.size());
  if (added) names_.emplace_back(sample);
  return entry->second;
}

uint32_t Samples::file_sample() {
  if (file_sample_) return *file_sample_;
  const uint32_t sample = file_sample_.emplace(number_of(sample_of_file(path_)));
  if (const auto [earlier, added] = paths_.try_emplace(sample, path_); !added) {
    warn_(quote(earlier->second) + " and " + quote(path_) + " are counted as one sample, " + quote(names_[sample]));
  }
  return sample;
}

void Samples::write_counts(const cluster::Collection& collection, const cluster::Clusters& clusters, Sink& sink) const {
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
  for (const std::string& name : names_) text << '\t' << name;
  text << '\n';
  std::unordered_set<std::string_view> ids;
  const Warn warn_of_id = only_once(warn_);
  std::vector<uint64_t> row(names_.size());
  for (size_t cluster = 0, next = 0; cluster < representatives.size(); ++cluster) {
    for (; next < ends[cluster]; ++next) row[sorted[next].sample] += sorted[next].abundance;
    const std::string_view id = representatives.names[cluster].substr(0, representatives.names[cluster].find(';'));
    if (!ids.insert(id).second)
      warn_of_id("several rows of the counts are called " + quote(id) + "; give the records distinct names");
    text << id;
    for (uint64_t& count : row) text << '\t' << std::exchange(count, 0);
    write_when_full(text << '\n', sink);
  }
  sink.write(text.view());
}

}  // namespace pairwave
