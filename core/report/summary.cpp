#include <algorithm>
#include <iomanip>
#include <sstream>

#include "core/report/summary_json.hpp"
#include "core/system/version.hpp"

namespace pairwave {
namespace {

constexpr auto kFindings =
    std::to_array<std::pair<const char*, uint64_t Findings::*>>({{"matched", &Findings::matched},
                                                                 {"unmatched", &Findings::unmatched},
                                                                 {"tied", &Findings::tied},
                                                                 {"on_minus_strand", &Findings::on_minus_strand}});

std::string in_words(const Findings& findings, bool patterns) {
  std::string text = "; " + grouped(findings.matched) + " of " + grouped(findings.matched + findings.unmatched) +
                     (patterns ? " patterns" : " queries") + " with a hit";
  if (findings.unmatched > 0) text += ", " + grouped(findings.unmatched) + " without";
  if (findings.tied > 0) text += ", " + grouped(findings.tied) + " tied";
  if (findings.on_minus_strand > 0) text += ", " + grouped(findings.on_minus_strand) + " on the minus strand";
  return text;
}

std::optional<Findings> findings_from(const Json& figures) {
  if (!figures.contains("findings")) return std::nullopt;
  Findings findings;
  for (const auto& [name, count] : kFindings) findings.*count = figures.at("findings").at(name);
  return findings;
}

void mention(std::string& list, const std::string& item) {
  if (list.find(item) == std::string::npos) list += " + " + item;
}

}  // namespace

void Summary::add(const Summary& other) {
  mention(device, other.device);
  mention(hardware, other.hardware);
  kernels.insert(other.kernels.begin(), other.kernels.end());
  threads = std::max(threads, other.threads);
  pairs += other.pairs;
  candidates += other.candidates;
  rows += other.rows;
  cells += other.cells;
  verified += other.verified;
  unequal_lengths += other.unequal_lengths;
  // The parts of an older release have none.
  if (!other.findings) findings.reset();
  for (const auto& [name, count] : kFindings) {
    if (findings && other.findings) (*findings).*count += (*other.findings).*count;
  }
  seconds += other.seconds;
  kernel_seconds += other.kernel_seconds;
  for (const std::string& warning : other.warnings) {
    if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
  }
  for (const auto& [key, count] : other.distribution.counts) distribution.counts[key] += count;
}

std::string grouped(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t at = digits.size(); at > 3;) digits.insert(at -= 3, 1, ',');
  return digits;
}

std::string summary_line(const Summary& summary) {
  std::ostringstream line;
  line << grouped(summary.pairs) << (summary.pairs == 1 ? " pair, " : " pairs, ") << grouped(summary.rows)
       << (summary.rows == 1 ? " row" : " rows");
  if (summary.clusters)
    line << ", " << grouped(*summary.clusters) << (summary.clusters == 1 ? " cluster" : " clusters");
  if (summary.unequal_lengths > 0) line << ", " << grouped(summary.unequal_lengths) << " skipped for unequal length";
  if (summary.verified > 0) line << ", " << grouped(summary.verified) << " verified";
  line << " in " << std::fixed << std::setprecision(2) << summary.seconds << " s (" << summary.mode << ", "
       << summary.alphabet << ", " << summary.device << ": " << summary.hardware << ')';
  if (summary.findings) line << in_words(*summary.findings, summary.command == "search");
  if (!summary.defaults.empty()) line << "; by default";
  for (const std::string& chosen : summary.defaults) line << ' ' << chosen;
  return line.str();
}

Json figures_of(const Summary& s) {
  Json figures = {{"version", version()},
                  {"command", s.command},
                  {"mode", s.mode},
                  {"alphabet", s.alphabet},
                  {"device", s.device},
                  {"hardware", s.hardware},
                  {"kernels", s.kernels},
                  {"threads", s.threads},
                  {"pairs", s.pairs},
                  {"rows", s.rows},
                  {"cells", s.cells},
                  {"verified", s.verified},
                  {"seconds", s.seconds},
                  {"kernel_seconds", s.kernel_seconds},
                  {"candidates", s.candidates},
                  {"defaults", s.defaults},
                  {"warnings", s.warnings}};
  if (s.mode == "hamming") figures["unequal_lengths"] = s.unequal_lengths;
  if (s.clusters) figures["clusters"] = *s.clusters;
  for (const auto& [name, count] : kFindings) {
    if (s.findings) figures["findings"][name] = (*s.findings).*count;
  }
  return figures;
}

Summary summary_from(const Json& f) {
  return {f.at("command"),
          f.at("mode"),
          f.at("alphabet"),
          f.at("device"),
          f.at("hardware"),
          f.at("kernels"),
          f.at("threads"),
          f.at("pairs"),
          f.at("rows"),
          f.at("cells"),
          f.at("verified"),
          f.at("seconds"),
          f.at("kernel_seconds"),
          {},
          // Release 0.1 scored every pair.
          f.value("candidates", f.at("pairs")),
          std::nullopt,
          f.value("defaults", std::vector<std::string>()),
          f.value("warnings", std::vector<std::string>()),
          f.value("unequal_lengths", uint64_t{0}),
          findings_from(f)};
}

std::string stats_json(const Summary& summary) { return dump(figures_of(summary), 2) + '\n'; }

}  // namespace pairwave
