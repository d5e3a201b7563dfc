#include "core/output/references.hpp"

#include "core/system/messages.hpp"

namespace pairwave {
namespace {

constexpr std::string_view kBeforeName = "@SQ\tSN:";
constexpr std::string_view kBeforeLength = "\tLN:";

uint64_t number_in(std::string_view text) {
  uint64_t number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

}  // namespace

Reference Reference::announced_by(std::string_view line) {
  const bool circular = line.starts_with("@circular");
  const auto next_field = [&] { return line = line.substr(line.find('\t') + 1); };
  const size_t length = number_in(next_field());
  const uint64_t fingerprint = number_in(next_field());
  return {next_field(), length, fingerprint, circular};
}

std::optional<Reference> Reference::declared_by(std::string_view header_line) {
  if (!header_line.starts_with(kBeforeName)) return std::nullopt;
  const std::string_view rest = header_line.substr(kBeforeName.size());
  const size_t end = rest.find(kBeforeLength);
  if (end == std::string_view::npos) return std::nullopt;
  return Reference{rest.substr(0, end), number_in(rest.substr(end + kBeforeLength.size()))};
}

int32_t References::add(const Reference& reference, std::string_view origin) {
  if (const auto known = known_.find(reference.name); known != known_.end()) {
    if (known->second.fingerprint == reference.fingerprint) return known->second.number;
    throw InputError(std::string(origin) + ": two different targets are named " + quote(reference.name) +
                     ", and SAM needs a name to identify one sequence" +
                     (full_names_may_help_ ? "; `--full-names` takes the whole header" : ""));
  }
  auto* name = static_cast<char*>(memory_.allocate(reference.name.size(), 1));
  const int32_t number = reference.length > 0 ? count_++ : kNone;
  known_.emplace(std::string_view(name, reference.name.copy(name, reference.name.size())),
                 Known{reference.fingerprint, number});
  if (number != kNone)
    lines_ << kBeforeName << reference.name << kBeforeLength << reference.length
           << (reference.circular ? "\tTP:circular\n" : "\n");
  return number;
}

int32_t References::number_of(std::string_view name) const {
  const auto known = known_.find(name);
  return known != known_.end() ? known->second.number : kNone;
}

std::string References::inserted_into(std::string_view header) const {
  return std::string(header).insert(header.find('\n') + 1, lines_.view());
}

}  // namespace pairwave
