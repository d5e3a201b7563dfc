#include "core/job/annotations.hpp"

namespace pairwave {
namespace {

constexpr std::string_view kSize = ";size=";
constexpr std::string_view kSample = ";sample=";

}  // namespace

std::string_view size_in(std::string_view header) {
  for (size_t at = header.find(kSize); at != std::string_view::npos; at = header.find(kSize, at + 1)) {
    const std::string_view rest = header.substr(at + kSize.size());
    if (const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789")); !digits.empty())
      return digits;
  }
  return {};
}

std::string_view sample_in(std::string_view header) {
  const size_t at = header.find(kSample);
  if (at == std::string_view::npos) return {};
  const std::string_view rest = header.substr(at + kSample.size());
  return rest.substr(0, rest.find_first_of("; "));
}

std::string without_size(std::string_view name) {
  std::string rest(name);
  for (std::string_view digits; !(digits = size_in(rest)).empty();) {
    rest.erase(digits.data() - rest.data() - kSize.size(), kSize.size() + digits.size());
  }
  rest.erase(rest.find_last_not_of(';') + 1);
  return rest;
}

}  // namespace pairwave
