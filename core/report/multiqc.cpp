// A MultiQC section for the run: its figures, and how its rows are spread over the main column.
// Runs do not share a section, because MultiQC would keep only one run's description, which holds the figures.
#include <algorithm>
#include <bit>
#include <cctype>
#include <filesystem>

#include "core/report/summary_json.hpp"
#include "core/system/messages.hpp"

namespace pairwave {
namespace {

constexpr int64_t kMaxBins = 40;

/// MultiQC pastes text into its page as HTML or Markdown, and undoes any escaping.
std::string without_markup(std::string text) {
  std::ranges::replace_if(
      text, [](char byte) { return std::string_view("<>&[]`").find(byte) != std::string_view::npos; }, '_');
  return text;
}

std::string description_of(const Summary& summary) {
  std::string text = summary_line(summary);
  for (const std::string& warning : summary.warnings) {
    text += "<br><strong class=\"text-danger\">Warning:</strong> " + without_markup(printable(warning));
  }
  // Markdown leaves the inside of a block alone, and with it the underscores in names.
  return "<div>" + text + "</div>";
}

std::string sample_name(const std::string& path) {
  std::string name = std::filesystem::path(path).stem();
  if (name.ends_with("_mqc")) name.resize(name.size() - 4);
  return name.empty() ? "pairwave" : without_markup(name);
}

/// Letters and digits stay and other bytes become numbers, so that different names keep different ids.
std::string as_id(const std::string& name) {
  std::string id;
  for (const unsigned char byte : name)
    id += std::isalnum(byte) ? std::string(1, byte) : '_' + std::to_string(byte) + '_';
  return id;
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

/// [lower edge, clusters] for bins that double in width, because most clusters are small and a few are huge.
Json doubling_bins_of(const Distribution& distribution) {
  std::vector<uint64_t> bins;
  for (const auto& [size, count] : distribution.counts) {
    bins.resize(std::bit_width(static_cast<uint64_t>(size) | 1));
    bins.back() += count;
  }
  Json points = Json::array();
  for (size_t k = 0; k < bins.size(); ++k) points.push_back({uint64_t{1} << k, bins[k]});
  return points;
}

}  // namespace

std::string multiqc_json(const Summary& summary, const std::string& path) {
  const std::string& column = summary.distribution.column;
  const std::string sample = sample_name(path);
  const std::string id = "pairwave_" + as_id(sample);
  Json section = {
      {"id", id},
      {"parent_id", "pairwave"},
      {"parent_name", "pairwave"},
      {"parent_description", "Exact comparison of sequence pairs."},
      // Never the parent's name, under which MultiQC would drop the description.
      {"section_name", sample + ": " + column},
      {"description", description_of(summary)},
      {"plot_type", "linegraph"},
      {"pconfig",
       {{"id", id + "_plot"}, {"title", "pairwave: " + column}, {"xlab", column}, {"ylab", "rows"}, {"height", 300}}},
      {"data", {{sample, bins_of(summary.distribution)}}},
      {"figures", figures_of(summary)},
  };
  if (summary.clusters) {
    section["pconfig"].update({{"ylab", "clusters"}, {"xlog", true}});
    section["data"][sample] = doubling_bins_of(summary.distribution);
  }
  if (summary.distribution.counts.empty()) {  // A line without points would crash MultiQC.
    section["plot_type"] = "html";
    section["data"] = "<p>No row has a value to draw.</p>";
  }
  return dump(section, 2) + '\n';
}

}  // namespace pairwave
