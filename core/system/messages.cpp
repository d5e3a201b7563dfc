#include "core/system/messages.hpp"

#include <tbb/concurrent_set.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <memory>

namespace pairwave {
namespace {

/// The length of the character that starts `text`, or zero if it is not safe to show.
size_t safe_length(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return lead >= ' ' && lead != 0x7f ? 1 : 0;
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (lead < 0xc2 || length > std::min<size_t>(4, text.size())) return 0;
  const bool continues = std::ranges::all_of(text.substr(1, length - 1), [](char c) { return (c & 0xc0) == 0x80; });
  // Below these are the C1 controls, and spellings that are too long for their character.
  const auto second = static_cast<uint8_t>(text[1]);
  const bool too_low = ((lead == 0xc2 || lead == 0xe0) && second < 0xa0) || (lead == 0xf0 && second < 0x90);
  return continues && !too_low ? length : 0;
}

}  // namespace

std::string printable(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string shown;
  while (!text.empty()) {
    const size_t length = safe_length(text);
    const auto byte = static_cast<uint8_t>(text[0]);
    shown +=
        length > 0 ? std::string(text.substr(0, length)) : std::string{'\\', 'x', kHex[byte >> 4], kHex[byte & 15]};
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 100;
  return '\'' + printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "...'" : "'");
}

Warn only_once(Warn warn) {
  return [warn = std::move(warn), said = std::make_shared<std::atomic<bool>>()](const std::string& message) {
    if (!said->exchange(true)) warn(message);
  };
}

Warn without_repeats(Warn warn) {
  return
      [warn = std::move(warn), said = std::make_shared<tbb::concurrent_set<std::string>>()](const std::string& text) {
        if (said->insert(text).second) warn(text);
      };
}

}  // namespace pairwave
