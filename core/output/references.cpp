#include "core/output/references.hpp"

#include "core/errors.hpp"

namespace pairwave {

Reference Reference::announced_by(std::string_view line) {
  const auto take_number = [&] {
    uint64_t number = 0;
    line.remove_prefix(line.find('\t') + 1);
    std::from_chars(line.data(), line.data() + line.size(), number);
    return number;
  };
  const size_t length = take_number();
  const uint64_t fingerprint = take_number();
  return {line.substr(line.find('\t') + 1), length, fingerprint};
}

void References::add(const Reference& reference, std::string_view origin) {
  const auto [known, added] = fingerprints_.emplace(reference.name, reference.fingerprint);
  if (known->second != reference.fingerprint) {
    throw InputError(std::string(origin) + ": two different targets are named " + quote(reference.name) +
                     ", and SAM needs a name to identify one sequence");
  }
  if (added && reference.length > 0) lines_ << "@SQ\tSN:" << reference.name << "\tLN:" << reference.length << '\n';
}

}  // namespace pairwave
