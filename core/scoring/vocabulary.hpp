#pragma once

#include <tbb/concurrent_vector.h>

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>

namespace pairwave {

/// Numbers tokens from zero, in the order in which they first come.
class Vocabulary {
 public:
  Vocabulary() = default;
  Vocabulary(const Vocabulary& other) {
    for (const std::string& word : other.words_) number(word);
  }
  Vocabulary(Vocabulary&&) = default;
  Vocabulary& operator=(const Vocabulary&) = delete;
  Vocabulary& operator=(Vocabulary&&) = default;
  ~Vocabulary() = default;

  uint32_t number(std::string_view token) {
    if (token.size() != 1) return look_up(token);
    uint32_t& known = of_byte_[static_cast<uint8_t>(token[0])];
    if (known == 0) known = look_up(token) + 1;
    return known - 1;
  }
  [[nodiscard]] const tbb::concurrent_vector<std::string>& words() const { return words_; }

 private:
  uint32_t look_up(std::string_view token) {
    if (const auto known = numbers_.find(token); known != numbers_.end()) return known->second;
    const auto number = static_cast<uint32_t>(words_.size());
    numbers_.emplace(*words_.emplace_back(token), number);
    return number;
  }

  tbb::concurrent_vector<std::string> words_;
  std::unordered_map<std::string_view, uint32_t> numbers_;  ///< Its keys point into `words_`.
  std::array<uint32_t, 256> of_byte_ = {};  ///< One more than the number, or zero. Most of a text needs no hashing.
};

}  // namespace pairwave
