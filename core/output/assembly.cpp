// The steps that need more than one query's rows.
#include <unistd.h>

#include <cstdlib>

#include "core/output/references.hpp"
#include "core/output/sink.hpp"

namespace pairwave {
namespace {

/// Completes a square matrix whose lines hold a name, and the values from the diagonal on.
class Mirror final : public Sink {
 public:
  Mirror(std::unique_ptr<Sink> next, char separator) : next_(std::move(next)), separator_(separator) {}

  void write_header(std::string_view header) override { next_->write_header(header); }

  void write(std::string_view lines) override {
    for_each_line(lines, [&](std::string_view line) {
      const size_t diagonal = field_end(line, 0);
      text_.clear();
      text_ << line.substr(0, diagonal);
      for (Earlier& earlier : earlier_) {
        const size_t end = field_end(earlier.values, earlier.used);
        text_ << std::string_view(earlier.values).substr(earlier.used, end - earlier.used);
        earlier.used = end;
      }
      text_ << line.substr(diagonal) << '\n';
      next_->write(text_.view());
      earlier_.push_back({std::string(line.substr(field_end(line, diagonal)))});
    });
  }

  void finish() override { next_->finish(); }

 private:
  /// A line's values right of the diagonal, each after its separator.
  struct Earlier {
    std::string values;
    size_t used = 0;
  };

  [[nodiscard]] size_t field_end(std::string_view text, size_t start) const {
    return std::min(text.find(separator_, start + 1), text.size());
  }

  std::unique_ptr<Sink> next_;
  char separator_;
  std::vector<Earlier> earlier_;
  Text text_;
};

/// Parks SAM records in a nameless file until every reference has been announced, and the header can be written.
class ReferenceGatherer final : public Sink {
 public:
  ReferenceGatherer(std::unique_ptr<Sink> next, const std::string& folder, std::string targets)
      : next_(std::move(next)), spool_name_("a temporary file in " + folder), targets_(std::move(targets)) {
    std::string path = folder + "/.pairwave.XXXXXX";
    spool_ = mkstemp(path.data());
    if (spool_ < 0) throw_system_error(spool_name_, "create");
    unlink(path.c_str());
  }
  ~ReferenceGatherer() override { close(spool_); }

  void write_header(std::string_view header) override { header_ = header; }

  void write(std::string_view lines) override {
    for_each_line(lines, [&](std::string_view line) {
      if (line.starts_with('@')) {
        references_.add(Reference::announced_by(line), targets_);
      } else {
        records_ << line << '\n';
      }
    });
    if (records_.size() >= kChunk) spool();
  }

  void finish() override {
    spool();
    next_->write_header(header_.insert(header_.find('\n') + 1, references_.lines()));
    std::string pending;
    std::vector<char> chunk(kChunk);
    for (off_t offset = 0;;) {
      const ssize_t count = pread(spool_, chunk.data(), chunk.size(), offset);
      if (count < 0) throw_system_error(spool_name_, "read");
      if (count == 0) break;
      offset += count;
      const size_t whole = pending.append(chunk.data(), count).rfind('\n') + 1;
      next_->write(std::string_view(pending).substr(0, whole));
      pending.erase(0, whole);
    }
    next_->finish();
  }

 private:
  static constexpr size_t kChunk = size_t{1} << 20;

  void spool() {
    write_all(spool_, records_.view(), spool_name_);
    records_.clear();
  }

  std::unique_ptr<Sink> next_;
  std::string spool_name_;
  std::string targets_;
  int spool_;
  std::string header_;
  References references_;
  Text records_;
};

}  // namespace

std::unique_ptr<Sink> make_sink(const FormatType& format, Assembly assembly, OutputFile& file, int threads,
                                const std::string& targets) {
  auto next = format.has(FormatType::kBam) ? make_bam_sink(file, threads) : make_byte_sink(file, threads);
  switch (assembly) {
    case Assembly::mirror_with_tabs: return std::make_unique<Mirror>(std::move(next), '\t');
    case Assembly::mirror_with_spaces: return std::make_unique<Mirror>(std::move(next), ' ');
    case Assembly::gather_references:
      return std::make_unique<ReferenceGatherer>(std::move(next), file.scratch_folder(), targets);
    case Assembly::none: break;
  }
  return next;
}

}  // namespace pairwave
