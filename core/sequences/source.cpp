#include "core/sequences/source.hpp"

#include "pairwave/errors.hpp"

namespace pairwave {

Records hold(Source& source, size_t expected_bytes) {
  Records records{.origin = source.name()};
  records.sequences.reserve(expected_bytes);
  while (const Block block = source.next()) {
    if (block->size() > INT32_MAX - records.size()) {
      throw InputError(source.name() + ": too many records to hold; split the file");
    }
    records.append(*block, 0, block->size());
  }
  records.sequences.hold();
  return records;
}

std::optional<double> Cursor::progress() const {
  const std::optional<double> after_block = source_.progress();
  if (!after_block || !block_) return after_block;
  return progress_before_block_ + (*after_block - progress_before_block_) * next_ / block_->size();
}

uint32_t Cursor::available(size_t bytes) {
  if (!ended_ && (!block_ || next_ == block_->size())) {
    progress_before_block_ = source_.progress().value_or(0);
    block_.reset();
    block_ = ahead_.empty() ? source_.next() : ahead_.front();
    if (!ahead_.empty()) ahead_.pop_front();
    next_ = 0;
    ended_ = !block_;
  }
  if (ended_) return 0;
  uint32_t count = block_->size() - next_;
  while (count > 1 && bytes != SIZE_MAX && block_->bytes_of(next_, next_ + count) > bytes) count /= 2;
  return count;
}

Block Cursor::peek() {
  constexpr size_t kEnoughRecords = 256;
  constexpr size_t kMostBytes = size_t{1} << 23;
  if (available(SIZE_MAX) == 0 || block_->size() >= kEnoughRecords || !ahead_.empty()) return block_;
  const auto records = std::make_shared<Records>(*block_);
  while (records->size() < kEnoughRecords && records->bytes() < kMostBytes && ahead_.emplace_back(source_.next()))
    records->append(*ahead_.back(), 0, ahead_.back()->size());
  return records;
}

Slice Cursor::take(uint64_t count) {
  const auto size = static_cast<uint32_t>(std::min<uint64_t>(count, available(SIZE_MAX)));
  next_ += size;
  taken_ += size;
  return {block_, next_ - size, next_};
}

}  // namespace pairwave
