#include <deque>

#include "core/output/last_steps.hpp"

namespace pairwave {
namespace {

/// Completes a square matrix whose lines hold a name, and the values from the diagonal on.
class Mirror final : public Sink {
 public:
  Mirror(std::unique_ptr<Sink> next, char separator) : next_(std::move(next)), separator_(separator) {}

  void write_header(std::string_view header) override { next_->write_header(header); }

  void write(std::string_view bytes) override {
    const size_t whole = bytes.rfind('\n') + 1;
    if (whole > 0) {
      for_each_line(unfinished_.append(bytes.substr(0, whole)), [&](std::string_view line) { complete(line); });
      unfinished_.clear();
    }
    unfinished_.append(bytes.substr(whole));
  }

  void finish() override { next_->finish(); }

 private:
  /// Each value right of the diagonal goes to its later line at once. Most of that work then comes with the first and
  /// longest lines, while the devices are still busy.
  void complete(std::string_view line) {
    const size_t diagonal = field_end(line, 0);
    text_.clear();
    text_ << line.substr(0, diagonal);
    if (!later_.empty()) {
      text_ << std::string_view(later_.front());
      later_.pop_front();
    }
    text_ << line.substr(diagonal) << '\n';
    next_->write(text_.view());

    auto later = later_.begin();
    for (size_t start = field_end(line, diagonal); start < line.size(); ++later) {
      const size_t end = field_end(line, start);
      if (later == later_.end()) {
        later = later_.emplace(later);
        later->reserve(later_.size() * (end - start));
      }
      later->append(line.substr(start, end - start));
      start = end;
    }
  }

  [[nodiscard]] size_t field_end(std::string_view text, size_t start) const {
    return std::min(text.find(separator_, start + 1), text.size());
  }

  std::unique_ptr<Sink> next_;
  char separator_;
  std::string unfinished_;
  std::deque<std::string> later_;  ///< The values left of the diagonal in each line to come, with their separators.
  Text text_;
};

}  // namespace

std::unique_ptr<Sink> assemble_square(OutputFile& file, ThreadPool& pool, LastStep step) {
  std::unique_ptr<Sink> sink = make_file_sink(file, pool);
  if (step.kind == LastStep::Kind::none) return sink;
  return std::make_unique<Mirror>(std::move(sink), step.kind == LastStep::Kind::mirror_with_tabs ? '\t' : ' ');
}

}  // namespace pairwave
