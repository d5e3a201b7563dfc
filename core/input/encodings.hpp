#pragma once

#include <list>
#include <mutex>

#include "core/filters/kept_indexes.hpp"
#include "core/input/encoder.hpp"

namespace pairwave {

/// All of an input's records, as one job or more compare them.
class Encoding {
 public:
  explicit Encoding(Records records) : records_(std::move(records)) {}

  /// With `reverse`, they have their reverse complements.
  const Records& records(bool reverse = false) {
    if (reverse) std::call_once(reversed_, [&] { records_.hold_reverse_complements(); });
    return records_;
  }
  KeptIndexes& indexes() { return indexes_; }

 private:
  Records records_;
  std::once_flag reversed_;
  KeptIndexes indexes_;
};

/// The encodings that jobs have made of one collection of texts. Most jobs can use the same one, but another alphabet
/// needs its own.
class Encodings {
 public:
  /// Calls encode() unless an earlier job has done so alike. Either way, the alphabet then knows the records' tokens.
  /// It must not know any before.
  std::shared_ptr<Encoding> find(Alphabet& alphabet, const Encoder::Options& options, bool unique_names,
                                 const std::function<Records()>& encode);

  /// How many encodings and indexes have been made.
  [[nodiscard]] std::pair<size_t, size_t> count();

 private:
  struct Settings {
    AlphabetKind kind;
    std::array<uint8_t, 256> codes;
    bool lowercase;
    bool keep_gaps;
    bool uracil;
    bool patterns;
    bool headers;
    bool full_names;
    bool unique_names;

    bool operator==(const Settings&) const = default;
  };
  struct Entry {
    Settings settings;
    std::shared_ptr<Encoding> encoding;
    std::vector<std::string> tokens;
  };

  std::mutex mutex_;
  std::list<Entry> entries_;
};

}  // namespace pairwave
