// Whether DNA sequences have mixed orientation: some record of 100 bases or more shares many words with another only
// when it is reversed.
#pragma once

#include <memory>

#include "core/sequences/records.hpp"
#include "core/system/for_each.hpp"

namespace pairwave {

/// The words of a collection, by the orientation in which its records have them.
class Orientation {
 public:
  /// It keeps a reference to the sequences.
  Orientation(const SequenceSet& sequences, const ForEach& for_each);
  Orientation(const Orientation&) = delete;
  Orientation& operator=(const Orientation&) = delete;
  ~Orientation();

  [[nodiscard]] bool is_mixed() const { return mixed_; }
  /// The same, for the collection together with some more sequences.
  [[nodiscard]] bool is_mixed_with(const SequenceSet& others) const;

 private:
  class Owners;
  class Tally;

  [[nodiscard]] bool opposes_any(const SequenceSet& others, uint32_t first, uint32_t last) const;

  const SequenceSet& sequences_;
  int pairs_;  ///< How many complementary pairs of letters a sampled word has in its middle.
  std::unique_ptr<Owners> owners_;
  bool mixed_ = false;
};

}  // namespace pairwave
