#include "core/shards/part_file.hpp"

#include <utility>

#include "core/report/summary_json.hpp"

namespace pairwave {
namespace {

constexpr std::string_view kMagic = "pairwave part\n";
constexpr uint64_t kVersion = 1;
constexpr auto kLastSteps = std::to_array<std::string_view>({"none", "mirror-tabs", "mirror-spaces", "references"});

enum Frame : char { kHead = 'H', kHeader = 'F', kSizes = 'S', kText = 'T', kTail = 'E' };

std::string_view bytes_in(const uint64_t& number) { return {reinterpret_cast<const char*>(&number), sizeof number}; }

/// Only durations may be real numbers. The parser also makes one of an integer that is too large, and casting that back
/// would be undefined, so any other becomes a null, which no reader accepts.
Json parse(std::string_view payload) {
  bool is_duration = false;
  return Json::parse(payload, [&](int /*depth*/, Json::parse_event_t event, Json& parsed) {
    if (event == Json::parse_event_t::key) is_duration = parsed.get<std::string>().ends_with("seconds");
    if (parsed.is_number_float() && !is_duration) parsed = nullptr;
    return true;
  });
}

}  // namespace

PartWriter::PartWriter(std::unique_ptr<Sink> sink, const PartHead& head, std::string_view header)
    : sink_(std::move(sink)) {
  sink_->write(kMagic);
  sink_->write(bytes_in(kVersion));
  write_frame(kHead, dump({{"shard", head.shard.index + 1},
                           {"shards", head.shard.count},
                           {"format", head.format},
                           {"assembly", kLastSteps.at(static_cast<size_t>(head.last_step.kind))},
                           {"mates", head.last_step.joins_mates},
                           {"job", head.job},
                           {"options", head.options},
                           {"release", head.release}}));
  write_frame(kHeader, header);
}

void PartWriter::write(std::string_view text, std::span<const size_t> ends) {
  unfinished_.append(text);
  if (ends.empty()) return;
  Text sizes;
  const size_t earlier = unfinished_.size() - text.size();
  size_t start = 0;
  for (const size_t end : ends) sizes << earlier + end - std::exchange(start, earlier + end) << ' ';
  write_frame(kSizes, sizes.view());
  write_frame(kText, std::string_view(unfinished_).substr(0, start));
  unfinished_.erase(0, start);
}

void PartWriter::finish(const PartTail& tail) {
  const Distribution& distribution = tail.summary.distribution;
  write_frame(kTail, dump({{"input", tail.input},
                           {"queries", tail.queries},
                           {"figures", figures_of(tail.summary)},
                           {"column", distribution.column},
                           {"scale", distribution.scale},
                           {"counts", distribution.counts}}));
  sink_->finish();
}

void PartWriter::write_frame(char kind, std::string_view payload) {
  sink_->write({&kind, 1});
  sink_->write(bytes_in(payload.size()));
  sink_->write(payload);
  sink_->write(bytes_in(checksum_.add(kind).add(payload).value()));
}

PartReader::PartReader(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {
  std::string magic(kMagic.size(), '\0');
  magic.resize(source_->read(magic.data(), magic.size()));
  if (!kMagic.starts_with(magic)) throw InputError(name() + ": this is not a part file; `--shard` writes those");
  uint64_t version = 0;
  read_exactly(reinterpret_cast<char*>(&version), sizeof version);
  if (version != kVersion) {
    throw InputError(name() + ": the part has version " + std::to_string(version) + "; merge it with a newer pairwave");
  }
  if (read_frame() != kHead) damaged();
  try {
    const Json json = parse(payload_);
    const auto* step = std::ranges::find(kLastSteps, json.at("assembly").get<std::string>());
    head_ = {{json.at("shard").get<uint32_t>() - 1, json.at("shards")},
             json.at("format"),
             {static_cast<LastStep::Kind>(step - kLastSteps.begin()), json.value("mates", false)},
             json.at("job")};
    head_.options = json.value("options", OptionValues());
    head_.release = json.value("release", "");
    if (step == kLastSteps.end() || head_.shard.index >= head_.shard.count) damaged();
  } catch (const Json::exception&) {
    damaged();
  }
  if (read_frame() != kHeader) damaged();
}

std::optional<std::string_view> PartReader::next() {
  while (sizes_.empty()) {
    if (!text_.empty()) damaged();
    if (ended_) return std::nullopt;
    const char kind = read_frame();
    if (kind == kTail) {
      read_tail();
      continue;
    }
    size_list_.swap(payload_);
    if (kind != kSizes || read_frame() != kText) damaged();
    sizes_ = size_list_;
    text_ = payload_;
  }
  size_t size = 0;
  const auto [end, error] = std::from_chars(sizes_.data(), sizes_.data() + sizes_.size(), size);
  if (error != std::errc() || size > text_.size()) damaged();
  sizes_.remove_prefix(std::min<size_t>(end - sizes_.data() + 1, sizes_.size()));
  return std::exchange(text_, text_.substr(size)).substr(0, size);
}

void PartReader::read_tail() {
  try {
    const Json json = parse(payload_);
    tail_ = {json.at("input"), json.at("queries"), summary_from(json.at("figures"))};
    tail_.summary.distribution = {json.at("column"), json.at("scale"), json.at("counts")};
  } catch (const Json::exception&) {
    damaged();
  }
  if (char more = 0; source_->read(&more, 1) > 0) damaged();
  source_->rest();
  ended_ = true;
}

char PartReader::read_frame() {
  constexpr size_t kChunk = size_t{1} << 24;
  char kind = 0;
  uint64_t size = 0;
  uint64_t checksum = 0;
  read_exactly(&kind, 1);
  read_exactly(reinterpret_cast<char*>(&size), sizeof size);
  // The size is not checked yet, so memory is taken only for bytes that are really there.
  for (payload_.clear(); payload_.size() < size;) {
    const size_t count = std::min(kChunk, size - payload_.size());
    payload_.resize(payload_.size() + count);
    read_exactly(payload_.data() + payload_.size() - count, count);
  }
  read_exactly(reinterpret_cast<char*>(&checksum), sizeof checksum);
  if (checksum != checksum_.add(kind).add(payload_).value()) damaged();
  source_->rest();  // All parts are read side by side, and may be thousands.
  return kind;
}

void PartReader::read_exactly(char* data, size_t size) {
  if (source_->read(data, size) < size) throw InputError(name() + ": the part is cut off; run its shard again");
}

void PartReader::damaged() const { throw InputError(name() + ": the part is damaged; run its shard again"); }

}  // namespace pairwave
