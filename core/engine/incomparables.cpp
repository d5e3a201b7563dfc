#include "core/engine/incomparables.hpp"

#include <algorithm>

#include "core/system/messages.hpp"

namespace pairwave {

void Incomparables::note(const Result& result) {
  const std::scoped_lock lock(mutex_);
  ++pairs_;
  ++counts_[std::string(result.query())][0];
  if (result.target() != result.query()) ++counts_[std::string(result.target())][1];
}

std::string Incomparables::describe(double weight_of_targets) const {
  constexpr size_t kMostNamed = 10;
  // The partners of a bad record have such pairs too, but far fewer.
  constexpr double kShareOfWorst = 0.75;
  const std::scoped_lock lock(mutex_);
  if (pairs_ == 0) return "";
  std::vector<std::pair<double, std::string_view>> causes;
  causes.reserve(counts_.size());
  for (const auto& [name, counts] : counts_) {
    causes.emplace_back(static_cast<double>(counts[0]) + weight_of_targets * static_cast<double>(counts[1]), name);
  }
  std::ranges::stable_sort(causes, std::greater(), [](const auto& cause) { return cause.first; });
  std::erase_if(causes, [least = kShareOfWorst * causes[0].first](const auto& cause) { return cause.first < least; });

  std::string text = std::to_string(pairs_) + (pairs_ == 1 ? " pair is" : " pairs are") +
                     " not comparable, because too few bases align (`--min-compared`); the most are caused by";
  for (size_t k = 0; k < std::min(kMostNamed, causes.size()); ++k)
    text += (k > 0 ? ", " : " ") + quote(causes[k].second);
  return text + (causes.size() > kMostNamed ? " and " + std::to_string(causes.size() - kMostNamed) + " more" : "");
}

}  // namespace pairwave
