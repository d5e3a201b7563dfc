#pragma once

#include <string>
#include <string_view>

#include "kernels/sequence_set.hpp"

namespace pairwave {

/// Strings, back to back.
class StringList {
 public:
  void add(std::string_view text) {
    bytes_.append(text);
    ends_.push_back(bytes_.size());
  }
  void clear() {
    bytes_.clear();
    ends_.resize(1);
  }
  [[nodiscard]] size_t bytes() const { return bytes_.size(); }
  [[nodiscard]] std::string_view operator[](size_t index) const {
    return {bytes_.data() + ends_[index], ends_[index + 1] - ends_[index]};
  }

 private:
  std::string bytes_;
  std::vector<size_t> ends_ = {0};
};

/// Some records of one input, encoded.
struct Records {
  std::string origin;  ///< The input's name, for messages.
  StringList names;
  SequenceSet sequences;
  SequenceSet reversed;  ///< The reverse complements, if they were asked for.
  StringList qualities;  ///< Likewise.
  int64_t residues = 0;

  [[nodiscard]] uint32_t size() const { return sequences.size(); }
  [[nodiscard]] int length(size_t index) const { return sequences.length(index); }
  [[nodiscard]] const SequenceSet& strand(bool reverse) const { return reverse ? reversed : sequences; }
  [[nodiscard]] size_t bytes() const {
    return names.bytes() + sequences.bytes().size() + reversed.bytes().size() + qualities.bytes();
  }

  void clear() {
    names.clear();
    sequences.clear();
    reversed.clear();
    qualities.clear();
    residues = 0;
  }
};

}  // namespace pairwave
