#include "core/input/chunk_reader.hpp"

#include <cmath>
#include <cstring>

namespace pairwave {
namespace {

void unify_line_ends(Chunk& chunk) {
  chunk.started_with_line_feed = chunk.bytes.starts_with('\n');
  chunk.ended_with_return = chunk.bytes.ends_with('\r');
  char* out = chunk.buffer.data();
  std::string_view rest = chunk.bytes;
  for (size_t end = rest.find('\r'); end != std::string_view::npos; end = rest.find('\r')) {
    std::memmove(out, rest.data(), end);
    out += end;
    rest.remove_prefix(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1));
    *out++ = '\n';
  }
  if (out != rest.data()) std::memmove(out, rest.data(), rest.size());
  out += rest.size();
  chunk.bytes = {chunk.buffer.data(), out};
}

}  // namespace

ChunkReader::ChunkReader(std::unique_ptr<ByteSource> source, size_t chunk_bytes)
    : source_(std::move(source)), chunk_bytes_(chunk_bytes), first_(or_new(nullptr)) {
  if (const std::function<void()> fetch = claim(*first_)) fetch();
  bam_ = first_->bytes.starts_with("BAM\1");
  if (const char* encoding = Utf16::encoding_of(first_->bytes)) {
    utf16_ = std::make_unique<Utf16>(encoding, source_->name());
    const size_t size = utf16_->convert(first_->buffer, first_->bytes.size());
    first_->bytes = {first_->buffer.data(), size};
  }
  if (!bam_) unify_line_ends(*first_);
}

ChunkReader::~ChunkReader() {
  if (!thread_.joinable()) return;
  closing_ = true;
  spare_.push(nullptr);
  if (!ended_) source_->interrupt();
  // The pool's threads may still be working on these chunks, with this reader's source.
  while (!ended_) {
    if (const Pending pending = take_pending(); pending.prepared.valid()) pending.prepared.wait();
  }
}

void ChunkReader::work_ahead(ThreadPool& pool, ParseAhead parse_ahead, size_t chunks) {
  pool_ = &pool;
  parse_ahead_ = std::move(parse_ahead);
  set_lead(chunks);
  const bool small = source_->expected_size().value_or(INFINITY) <= static_cast<double>(chunk_bytes_);
  if (pool.size() == 1 || small || ended_) return;
  try {
    thread_ = std::jthread([this] { read_ahead(); });
  } catch (const std::system_error&) {
    // The system refuses another thread, so next() reads each chunk when it is needed.
    return;
  }
}

void ChunkReader::set_lead(size_t chunks) {
  for (lead_ = chunks; permitted_ < lead_; ++permitted_) spare_.push(nullptr);
}

std::shared_ptr<Chunk> ChunkReader::or_new(std::shared_ptr<Chunk> chunk) const {
  return chunk ? std::move(chunk) : std::make_shared<Chunk>(Buffer<char>(chunk_bytes_));
}

std::function<void()> ChunkReader::claim(Chunk& chunk) {
  ByteSource::Claim claim = source_->claim(chunk.buffer.data(), chunk_bytes_);
  chunk.progress = source_->progress();
  if (utf16_) {
    if (claim.fetch) std::exchange(claim.fetch, nullptr)();
    const bool more = claim.size > 0;
    claim.size = utf16_->convert(chunk.buffer, claim.size);
    if (more && claim.size == 0) return this->claim(chunk);
  }
  chunk.bytes = {chunk.buffer.data(), claim.size};
  return std::move(claim.fetch);
}

ChunkReader::Pending ChunkReader::begin_chunk(const std::shared_ptr<Chunk>& chunk) {
  chunk->interior = {};
  for (Chunk::Letters& letters : chunk->letters) letters.text = {};
  std::function<void()> fetch = claim(*chunk);
  if (chunk->bytes.empty()) return {};
  auto prepare = [this, &chunk = *chunk, fetch = std::move(fetch)] {
    if (closing_) return;
    if (fetch) fetch();
    if (!bam_) unify_line_ends(chunk);
    if (parse_ahead_) parse_ahead_(chunk);
  };
  return {chunk, pool_ != nullptr ? pool_->offer(std::move(prepare))
                                  : std::async(std::launch::deferred, std::move(prepare)).share()};
}

void ChunkReader::read_ahead() {
  Pending pending;
  try {
    for (std::shared_ptr<Chunk> chunk; spare_.pop(chunk), !closing_; ready_.push(pending)) {
      pending = begin_chunk(or_new(std::move(chunk)));
      if (!pending.chunk) break;
    }
    ready_.push({});
  } catch (...) {
    if (pending.prepared.valid()) pending.prepared.wait();
    std::promise<void> failure;
    failure.set_exception(std::current_exception());
    ready_.push({nullptr, failure.get_future()});
  }
}

ChunkReader::Pending ChunkReader::take_pending() {
  Pending pending;
  if (thread_.joinable()) {
    ready_.pop(pending);
  } else {
    pending = begin_chunk(or_new(std::move(current_)));
  }
  ended_ = !pending.chunk;
  return pending;
}

Chunk* ChunkReader::next() {
  do {
    if (current_ && thread_.joinable() && permitted_ > lead_) {
      --permitted_;
      current_.reset();
    }
    if (current_ && thread_.joinable()) spare_.push(std::move(current_));
    if (first_) {
      current_ = std::move(first_);
    } else {
      const Pending pending = ended_ ? Pending() : take_pending();
      if (pending.prepared.valid()) pending.prepared.get();
      if (ended_) return nullptr;
      current_ = pending.chunk;
    }
    if (after_return_ && current_->started_with_line_feed) current_->bytes.remove_prefix(1);
    after_return_ = current_->ended_with_return;
    progress_ = current_->progress;
  } while (current_->bytes.empty());
  return current_.get();
}

}  // namespace pairwave
