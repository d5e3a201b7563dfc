// Each mate is aligned on its own. Picard and GATK refuse a paired read that does not say where its mate is.
#include <htslib/sam.h>

#include "core/output/last_steps.hpp"
#include "core/output/sam_line.hpp"

namespace pairwave {
namespace {

constexpr int kWhichMate = BAM_FREAD1 | BAM_FREAD2;

bool is_mapped(const SamLine& line) { return (line.flags & BAM_FUNMAP) == 0; }
bool is_primary(const SamLine& line) { return (line.flags & BAM_FSECONDARY) == 0; }

/// The position after the last one that the alignment covers.
int64_t end_of(const SamLine& line) {
  int64_t end = line.position;
  for (const char* next = line.cigar.begin(); next < line.cigar.end(); ++next) {
    uint32_t length = 0;
    next = std::from_chars(next, line.cigar.end(), length).ptr;
    if (next != line.cigar.end() && (*next == '=' || *next == 'X' || *next == 'D')) end += length;
  }
  return end;
}

void join(SamLine& line, const SamLine& mate) {
  line.flags |= (is_mapped(mate) ? 0 : BAM_FMUNMAP) | ((mate.flags & BAM_FREVERSE) != 0 ? BAM_FMREVERSE : 0);
  if (mate.reference == "*") return;
  line.mate_reference = mate.reference == line.reference ? "=" : mate.reference;
  line.mate_position = mate.position;
  if (!is_mapped(line) || !is_mapped(mate) || mate.reference != line.reference) return;
  const int64_t length = std::max(end_of(line), end_of(mate)) - std::min(line.position, mate.position);
  const bool leftmost = line.position != mate.position ? line.position < mate.position : (line.flags & BAM_FREAD1) != 0;
  line.template_length = leftmost ? length : -length;
}

class MateJoiner final : public Sink {
 public:
  explicit MateJoiner(std::unique_ptr<Sink> next) : next_(std::move(next)) {}

  void write_header(std::string_view header) override { next_->write_header(header); }

  void write(std::string_view lines) override {
    for_each_line(lines, [&](std::string_view line) {
      if (line.starts_with('@')) {  // It announces a reference.
        text_ << line << '\n';
        return;
      }
      if (!held_.starts_with(line.substr(0, line.find('\t') + 1))) release();
      held_.append(line).append("\n");
    });
    write_when_full(text_, *next_);
  }

  void finish() override {
    release();
    next_->write(text_.view());
    next_->finish();
  }

 private:
  /// Null unless there is exactly one.
  SamLine* primary_of(int mate) {
    const auto is_it = [&](const SamLine& line) {
      return is_primary(line) && (line.flags & (kWhichMate | BAM_FPAIRED)) == (mate | BAM_FPAIRED);
    };
    return std::ranges::count_if(lines_, is_it) == 1 ? &*std::ranges::find_if(lines_, is_it) : nullptr;
  }

  /// Writes the held lines, which have one name.
  void release() {
    lines_.clear();
    for_each_line(held_, [&](std::string_view line) { lines_.emplace_back(line); });
    // Picard refuses such a line, and it says nothing.
    std::erase_if(lines_, [](const SamLine& line) { return !is_primary(line) && !is_mapped(line); });
    SamLine* first = primary_of(BAM_FREAD1);
    SamLine* last = primary_of(BAM_FREAD2);
    if (first != nullptr && last != nullptr) {
      write_mates(*first, *last);
    } else {
      for (SamLine& line : lines_) write_alone(line);
    }
    held_.clear();
  }

  void write_mates(SamLine& first, SamLine& last) {
    // An unmapped read takes the place of its mate, so that sorting keeps them together.
    SamLine& follower = is_mapped(first) ? last : first;
    const SamLine& leader = is_mapped(first) ? first : last;
    if (!is_mapped(follower))
      std::tie(follower.reference, follower.position) = std::tie(leader.reference, leader.position);
    for (SamLine& line : lines_) {
      if ((line.flags & BAM_FPAIRED) != 0) join(line, (line.flags & BAM_FREAD1) != 0 ? last : first);
      line.write(text_) << '\n';
    }
  }

  /// Any flag about the mate would be a guess. So the read becomes a single one, and two tags say which mate it was.
  void write_alone(SamLine& line) {
    const int64_t mate = line.flags & kWhichMate;
    line.flags &= ~(kWhichMate | BAM_FPAIRED);
    line.write(text_);
    const bool has_tags = line.rest.find("\tFI:i:") != line.rest.npos || line.rest.find("\tTC:i:") != line.rest.npos;
    if (mate != 0 && mate != kWhichMate && !has_tags) text_ << "\tFI:i:" << (mate == BAM_FREAD1 ? 1 : 2) << "\tTC:i:2";
    text_ << '\n';
  }

  std::unique_ptr<Sink> next_;
  std::string held_;
  std::vector<SamLine> lines_;
  Text text_;
};

}  // namespace

std::unique_ptr<Sink> with_joined_mates(std::unique_ptr<Sink> next) {
  return std::make_unique<MateJoiner>(std::move(next));
}

}  // namespace pairwave
