#pragma once

#include "core/filters/postings.hpp"

namespace pairwave {

/// Tells which of a record's keys a later record may have too. Where each record is compared with the later ones, most
/// of its keys are its own, and looking those up would only wait for memory.
class SharedKeys {
 public:
  /// A record has one word, which more keys than this would fill up.
  static constexpr size_t kMaxKeysPerRecord = 32;

  /// The postings must be checked, and must outlive this.
  SharedKeys(const Postings& postings, uint32_t records, const ForEach& for_each);

  /// Whether sift() would drop every key of this record.
  [[nodiscard]] bool shares_none(uint32_t record) const { return words_[record] == 0; }
  /// Drops keys of this record, but none that a later record has.
  void sift(uint32_t record, Buffer<uint64_t>& keys) const;

 private:
  const Postings& postings_;
  Buffer<uint32_t> words_;  ///< A key's bit is chosen by its bucket.
};

}  // namespace pairwave
