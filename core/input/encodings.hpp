#pragma once

#include <list>
#include <mutex>

#include "core/filters/kept_indexes.hpp"
#include "core/input/encoder.hpp"
#include "core/input/texts.hpp"

namespace pairwave {

/// All of an input's records, as one job or more compare them.
class Encoding {
 public:
  explicit Encoding(Records records) : records_(std::move(records)) {}

  [[nodiscard]] const Records& records() const { return records_; }
  /// The same, with their readings. Other jobs may be using the ones that they have already.
  const Records& records(const Scoring& scoring, Side side) {
    const std::scoped_lock lock(mutex_);
    records_.add_readings(scoring, side);
    return records_;
  }
  KeptIndexes& indexes() { return indexes_; }

 private:
  Records records_;
  std::mutex mutex_;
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
    int genetic_code;
    int copies_of_circle;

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

/// Texts that serve many jobs.
class KeptTexts final : public Texts {
 public:
  explicit KeptTexts(std::shared_ptr<const Texts> texts) : texts_(std::move(texts)) {}

  [[nodiscard]] size_t size() const override { return texts_->size(); }
  void read(size_t index, RecordSink& sink) const override { texts_->read(index, sink); }
  [[nodiscard]] bool has_names() const override { return texts_->has_names(); }
  [[nodiscard]] bool is_from_file() const override { return texts_->is_from_file(); }
  [[nodiscard]] Encodings* encodings() const override { return &encodings_; }

 private:
  std::shared_ptr<const Texts> texts_;
  mutable Encodings encodings_;
};

}  // namespace pairwave
