// Quick questions about the characters of a line.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace pairwave {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}

/// Reads are short, so the loop that a compiler would make of this spends most of its time on the last few characters.
inline bool all_between(std::string_view text, uint8_t lowest, uint8_t highest) {
  using Bytes [[gnu::vector_size(16)]] = uint8_t;
  if (text.size() < sizeof(Bytes))
    return std::ranges::all_of(text, [=](uint8_t c) { return c >= lowest && c <= highest; });
  const auto excess = [&](size_t at) {
    Bytes bytes;
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
    return bytes - lowest;
  };
  Bytes most = excess(text.size() - sizeof(Bytes));
  for (size_t at = 0; at + sizeof(Bytes) < text.size(); at += sizeof(Bytes))
    most = most > excess(at) ? most : excess(at);
  return std::bit_cast<__uint128_t>(most > static_cast<uint8_t>(highest - lowest)) == 0;
}

/// The words of the text, with `_` between them.
inline std::string as_one_word(std::string_view text) {
  std::string word(trimmed(text));
  std::ranges::replace_if(
      word, [](char c) { return is_blank(c) || c == '\0'; }, ' ');
  word.erase(std::ranges::unique(word, [](char a, char b) { return a == ' ' && b == ' '; }).begin(), word.end());
  std::ranges::replace(word, ' ', '_');
  return word;
}

}  // namespace pairwave
