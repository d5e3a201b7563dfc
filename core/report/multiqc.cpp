// One MultiQC section: a line for each run, which shows how its rows are spread over the main column.
#include <filesystem>

#include "core/report/summary_json.hpp"

namespace pairwave {
namespace {

constexpr int64_t kMaxBins = 100;

std::string sample_name(const std::string& path) {
  std::string name = std::filesystem::path(path).stem();
  if (name.ends_with("_mqc")) name.resize(name.size() - 4);
  return name.empty() ? "pairwave" : name;
}

/// [lower edge, rows] for bins of one width, empty ones included.
Json bins_of(const Distribution& distribution) {
  Json points = Json::array();
  if (distribution.counts.empty()) return points;
  const int64_t lowest = distribution.counts.begin()->first;
  const int64_t width = (distribution.counts.rbegin()->first - lowest) / kMaxBins + 1;
  std::vector<uint64_t> bins;
  for (const auto& [key, count] : distribution.counts) {
    bins.resize((key - lowest) / width + 1);
    bins.back() += count;
  }
  for (int64_t k = 0; k < std::ssize(bins); ++k) {
    points.push_back({static_cast<double>(lowest + k * width) / static_cast<double>(distribution.scale), bins[k]});
  }
  return points;
}

}  // namespace

std::string multiqc_json(const Summary& summary, const std::string& path) {
  const std::string& column = summary.distribution.column;
  const std::string id = "pairwave_" + summary.mode + '_' + column;
  const Json section = {
      {"id", id},
      {"section_name", "pairwave: " + summary.mode + ' ' + column},
      {"description", summary_line(summary)},
      {"plot_type", "linegraph"},
      {"pconfig", {{"id", id + "_plot"}, {"title", "pairwave: " + column}, {"xlab", column}, {"ylab", "rows"}}},
      {"data", {{sample_name(path), bins_of(summary.distribution)}}},
      {"figures", figures_of(summary)},
  };
  return dump(section, 2) + '\n';
}

}  // namespace pairwave
