// Sequences that are in memory, spelled as their user gave them. They take the place of a file.
#pragma once

#include "core/input/parser.hpp"
#include "core/sequences/records.hpp"

namespace pairwave {

class Encodings;

class Texts {
 public:
  Texts() = default;
  Texts(const Texts&) = delete;
  Texts& operator=(const Texts&) = delete;
  virtual ~Texts() = default;

  [[nodiscard]] virtual size_t size() const = 0;
  /// Gives the sink one record. Several threads may call it at once.
  virtual void read(size_t index, RecordSink& sink) const = 0;
  /// If not, each record is called by its index.
  [[nodiscard]] virtual bool has_names() const { return true; }
  [[nodiscard]] virtual bool is_from_file() const { return false; }
  /// Where jobs leave their work on these sequences for later ones. Null if they serve only one job.
  [[nodiscard]] virtual Encodings* encodings() const { return nullptr; }
};

/// Gives the sink one record.
inline void read_text(const RecordSink::Start& start, std::string_view text, RecordSink& sink) {
  sink.begin(start);
  sink.add_text(text);
  sink.end(false);
}

/// Sequences that were typed on the command line.
class TypedTexts final : public Texts {
 public:
  void add(std::string_view name, std::string_view sequence) {
    names_.add(name);
    sequences_.add(sequence);
  }

  [[nodiscard]] size_t size() const override { return names_.size(); }
  void read(size_t index, RecordSink& sink) const override { read_text({names_[index]}, sequences_[index], sink); }

 private:
  StringList names_;
  StringList sequences_;
};

/// Reads all of a file's names and sequences.
std::shared_ptr<const Texts> load_texts(const std::string& path, const ParserOptions& options,
                                        const std::stop_token& stop);

}  // namespace pairwave
