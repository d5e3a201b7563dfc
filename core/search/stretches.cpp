#include "core/search/stretches.hpp"

#include <numeric>

#include "core/search/sites/valleys.hpp"

namespace pairwave::search {
namespace {

/// What a stretch costs beside its letters.
constexpr size_t kLettersPerStretch = 16;
/// Shards share a target in parts of this length. It decides what a part file holds, so it must never change.
constexpr int kDealtLetters = 1 << 18;

size_t letters_of(const Stretch& stretch) { return stretch.last - stretch.first + kLettersPerStretch; }

std::span<const uint8_t> region_of(const Records& targets, uint32_t target, const Region& region) {
  const int64_t length = targets.length(target);
  const auto place = [&](int64_t given) { return std::clamp<int64_t>(given < 0 ? length + given : given, 0, length); };
  const int64_t start = place(region.start.value_or(0));
  const int64_t end = std::max(start, place(region.end.value_or(length)));
  return {targets.sequences.symbols(target) + start, static_cast<size_t>(end - start)};
}

}  // namespace

size_t Stretches::letters() const {
  return std::transform_reduce(list.begin(), list.end(), size_t{0}, std::plus(), letters_of);
}

Stretches Stretches::take(size_t letters, const Cutting& cutting) {
  Stretches batch = without_list();
  size_t room = letters;
  for (; !list.empty() && letters_of(list.front()) <= room; list.pop_front()) {
    room -= letters_of(list.front());
    batch.list.push_back(std::move(list.front()));
  }
  if (!batch.list.empty() || list.empty()) return batch;

  const int length = static_cast<int>(std::max(room, kLettersPerStretch + 1) - kLettersPerStretch);
  if (!cutting.among_batches || list.front().last - list.front().first <= length) {
    batch.list.push_back(std::move(list.front()));
    list.pop_front();
    return batch;
  }
  if (!list.front().plateaus) list.front().plateaus = std::make_shared<LongPlateaus>();
  if (cutting.twice && list.front().pass == Stretch::Pass::only) {
    list.front().pass = Stretch::Pass::listing;
    list.push_front(list.front());
    list.front().pass = Stretch::Pass::counting;
    list.front().continued = true;
  }
  Stretch& start = batch.list.emplace_back(list.front());
  start.last = list.front().first += length;
  start.continued = true;
  return batch;
}

Stretches Dealer::next(size_t letters) {
  while (waiting_.list.empty()) {
    if (!read_block()) return {};
  }
  Stretches batch = waiting_.take(letters, cutting_);
  if (batch.progress) {
    // A block can be a whole chromosome, so the batch's share of it counts.
    const auto done = static_cast<double>(batch.letters());
    const double left =
        waiting_.list.empty() ? 0 : static_cast<double>(letters_of(waiting_.list[0]) * waiting_.list.size());
    batch.progress = progress_ += (*batch.progress - progress_) * done / (done + left);
  }
  return batch;
}

Block Dealer::next_block() {
  for (; sample_ < samples_.names.size(); ++sample_) {
    if (source_ == nullptr) source_ = &samples_.open(sample_);
    if (Block block = source_->next()) {
      if (std::ranges::all_of(searched_.views, [](const View& view) { return view.target == Reading(); })) return block;
      const auto read = std::make_shared<Records>(*std::exchange(block, nullptr));
      read->add_readings(searched_, Side::target);
      return read;
    }
    source_ = nullptr;
    targets_read_ = 0;
  }
  return nullptr;
}

bool Dealer::read_block() {
  waiting_.block.reset();
  waiting_.block = next_block();
  if (!waiting_.block) return false;
  waiting_ = {waiting_.block, targets_read_, {}, source_->progress(), sample_};
  if (waiting_.progress)
    waiting_.progress =
        (static_cast<double>(sample_) + *waiting_.progress) / static_cast<double>(samples_.names.size());
  const Shard& shard = request_.shard;
  const bool whole = shard.count == 1 || !cutting_.among_shards;
  for (uint32_t target = 0; target < waiting_.block->size(); ++target, ++targets_read_) {
    Stretch stretch = {target, region_of(*waiting_.block, target, request_.options.region.value_or(Region()))};
    const auto length = static_cast<int>(stretch.text.size());
    if (!whole && length > kDealtLetters) stretch.plateaus = std::make_shared<LongPlateaus>();
    do {
      stretch.first = std::exchange(stretch.last, whole ? length : std::min(length, stretch.last + kDealtLetters));
      if (dealt_++ % shard.count != shard.index) continue;
      own_targets_ += stretch.first == 0 ? 1 : 0;
      own_letters_ += stretch.last - stretch.first;
      waiting_.list.push_back(stretch);
    } while (stretch.last < length);
  }
  return true;
}

}  // namespace pairwave::search
