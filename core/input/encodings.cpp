#include "core/input/encodings.hpp"

namespace pairwave {

std::shared_ptr<Encoding> Encodings::find(Alphabet& alphabet, const Encoder::Options& options, bool unique_names,
                                          const std::function<Records()>& encode) {
  const Settings settings = {alphabet.kind(), alphabet.codes(),     options.lowercase,       options.keep_gaps,
                             options.uracil,  options.patterns,     options.headers,         options.full_names,
                             unique_names,    options.genetic_code, options.copies_of_circle};
  const std::scoped_lock lock(mutex_);
  if (const auto known = std::ranges::find(entries_, settings, &Entry::settings); known != entries_.end()) {
    for (const std::string& token : known->tokens) alphabet.number(token);
    return known->encoding;
  }
  auto encoding = std::make_shared<Encoding>(encode());
  entries_.push_back({settings, encoding, {alphabet.words().begin(), alphabet.words().end()}});
  return encoding;
}

std::pair<size_t, size_t> Encodings::count() {
  const std::scoped_lock lock(mutex_);
  size_t indexes = 0;
  for (const Entry& entry : entries_) indexes += entry.encoding->indexes().built();
  return {entries_.size(), indexes};
}

}  // namespace pairwave
