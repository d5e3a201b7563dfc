#include "core/input/texts.hpp"

#include "core/input/record_reader.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave {
namespace {

/// Notes what a parser gives it, and repeats that to other sinks.
class FileTexts final : public Texts, public RecordSink {
 public:
  [[nodiscard]] size_t size() const override { return facts_.size(); }
  [[nodiscard]] bool is_from_file() const override { return true; }

  [[nodiscard]] bool has_only_empty_records() const { return size() > 0 && !has_letters_; }

  void read(size_t index, RecordSink& sink) const override {
    const Facts& facts = facts_[index];
    std::vector<std::string> cells;
    cells.reserve(cells_.size());
    for (const StringList& column : cells_) cells.emplace_back(column[index]);
    sink.begin({names_[index], headers_[index], facts.line, facts.kind, facts.place, columns_, cells});
    sink.RecordSink::add_text(sequences_[index]);
    sink.end(facts.reversed);
  }

  void begin(const Start& start) override {
    names_.add(start.name);
    headers_.add(start.header);
    if (facts_.empty()) columns_.assign(start.columns.begin(), start.columns.end());
    cells_.resize(columns_.size());
    for (size_t k = 0; k < cells_.size(); ++k)
      cells_[k].add(k < start.cells.size() ? std::string_view(start.cells[k]) : "");
    facts_.push_back({start.line, start.place, start.kind});
  }
  void add_sequence(std::string_view piece) override {
    sequences_.extend(piece);
    has_letters_ = has_letters_ || !trimmed(piece).empty();
  }
  void end_line() override { sequences_.extend("\n"); }
  void add_qualities(std::string_view /*piece*/) override {}
  void add_tags(std::string_view /*piece*/) override {}
  void end(bool reversed) override {
    sequences_.close();
    facts_.back().reversed = reversed;
  }

 private:
  struct Facts {
    uint64_t line = 0;
    std::optional<uint64_t> place;
    Kind kind = Kind::text;
    bool reversed = false;
  };

  StringList names_;
  StringList headers_;
  StringList sequences_;
  std::vector<std::string> columns_;
  std::vector<StringList> cells_;
  std::vector<Facts> facts_;
  bool has_letters_ = false;
};

}  // namespace

std::shared_ptr<const Texts> load_texts(const std::string& path, const ParserOptions& options,
                                        const std::stop_token& stop) {
  const auto texts = std::make_shared<FileTexts>();
  ParsedFile file(open_bytes(path, stop), options);
  for (; file.parser->seek(); file.parser->read(*texts)) throw_if_cancelled(stop);
  if (&file.format == &kFasta && texts->has_only_empty_records()) refuse_empty_records(file.lines.name());
  return texts;
}

}  // namespace pairwave
