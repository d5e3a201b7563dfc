#include "core/report/multiqc.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <filesystem>

#include "core/report/summary_json.hpp"
#include "core/system/messages.hpp"

namespace pairwave {
namespace {

constexpr int64_t kMaxBins = 40;

double percentage(uint64_t part, uint64_t whole) {
  return 100 * static_cast<double>(part) / static_cast<double>(whole);
}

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

/// [value, percentage up to it]. Unlike a histogram's heights, these depend on no bins, so samples can be compared.
Json cumulative_points(const Distribution& distribution) {
  constexpr double kSmallestRise = 0.5;
  uint64_t total = 0;
  for (const auto& [key, count] : distribution.counts) total += count;
  Json points = Json::array();
  uint64_t sum = 0;
  double drawn = 0;
  for (const auto& [key, count] : distribution.counts) {
    sum += count;
    const double share = percentage(sum, total);
    if (!points.empty() && sum < total && share < drawn + kSmallestRise) continue;
    points.push_back({static_cast<double>(key) / static_cast<double>(distribution.scale), share});
    drawn = share;
  }
  return points;
}

/// A section without data. MultiQC joins the data of all files that have its id.
Json line_graph(const std::string& id, const std::string& name, const std::string& description,
                const std::string& column) {
  return {
      {"id", id},
      {"parent_id", "pairwave"},
      {"parent_name", "pairwave"},
      {"parent_description", "Exact comparison of sequence pairs."},
      // Never the parent's name, under which MultiQC would drop the description.
      {"section_name", name + ": " + column},
      {"description", description},
      {"plot_type", "linegraph"},
      {"pconfig",
       {{"id", id + "_plot"}, {"title", "pairwave: " + column}, {"xlab", column}, {"ylab", "rows"}, {"height", 300}}},
      {"data", Json::object()},
  };
}

/// Runs cannot share it, because MultiQC would keep only one run's description, which holds the figures and warnings.
Json own_section(const Summary& summary, const std::string& sample) {
  const Distribution& distribution = summary.distribution;
  Json section = line_graph("pairwave_" + as_id(sample), sample, description_of(summary), distribution.column);
  section["data"][sample] = summary.clusters ? doubling_bins_of(distribution) : bins_of(distribution);
  section["figures"] = figures_of(summary);
  if (summary.clusters) section["pconfig"].update({{"ylab", "clusters"}, {"xlog", true}});
  if (distribution.counts.empty()) {  // A line without points would crash MultiQC.
    section["plot_type"] = "html";
    section["data"] = "<p>No row has a value to draw.</p>";
  }
  return section;
}

/// MultiQC takes the headers from any one file, so each has them all. It leaves out a column without values.
Json general_statistics(const Summary& summary, const std::string& sample) {
  Json table = Json::parse(R"({
    "id": "pairwave_general_stats", "plot_type": "generalstats", "namespace": "pairwave",
    "headers": {
      "matched": {"title": "Matched", "description": "Queries with a hit; in a search, patterns",
                  "suffix": "%", "min": 0, "max": 100, "scale": "RdYlGn"},
      "rows": {"title": "Rows", "description": "Rows written", "format": "{:,.0f}"},
      "clusters": {"title": "Clusters", "description": "Clusters formed", "format": "{:,.0f}"}}})");
  Json& row = table["data"][sample];
  const Findings findings = summary.findings.value_or(Findings());
  if (const uint64_t queries = findings.matched + findings.unmatched; queries > 0)
    row["matched"] = percentage(findings.matched, queries);
  row["rows"] = summary.rows;
  if (summary.clusters) row["clusters"] = *summary.clusters;
  return table;
}

/// Runs share a plot if they have the same mode and the same main column.
Json overlay(const Summary& summary, const std::string& sample) {
  const Distribution& distribution = summary.distribution;
  const std::string counted = summary.clusters ? "clusters" : "rows";
  Json section =
      line_graph("pairwave_overlay_" + summary.mode + '_' + distribution.column, "All samples (" + summary.mode + ')',
                 "The share of each sample's " + counted + " that have at most this value.", distribution.column);
  section["pconfig"].update({{"ylab", "% of " + counted + ", cumulative"},
                             {"height", 400},
                             {"ymin", 0},
                             {"xlog", summary.clusters.has_value()},
                             {"style", "lines+markers"}});
  if (!distribution.counts.empty()) section["data"][sample] = cumulative_points(distribution);
  return section;
}

}  // namespace

std::vector<std::string> multiqc_paths(const std::optional<std::string>& path) {
  constexpr std::string_view kEnding = "_mqc.json";
  if (!path) return {};
  if (!path->ends_with(kEnding)) return {*path};
  const std::string name = path->substr(0, path->size() - kEnding.size());
  return {*path, name + ".general_stats_mqc.json", name + ".overlay_mqc.json"};
}

std::vector<std::string> multiqc_contents(const Summary& summary, const std::string& path) {
  const std::string sample = sample_name(path);
  std::vector<std::string> contents;
  for (const auto make : {own_section, general_statistics, overlay})
    contents.push_back(dump(make(summary, sample), 2) + '\n');
  return contents;
}

}  // namespace pairwave
