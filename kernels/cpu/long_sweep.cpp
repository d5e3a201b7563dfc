#include "kernels/cpu/long_sweep.hpp"

#include "kernels/recurrence/walk.hpp"
#include "kernels/support/errors.hpp"

namespace pairwave::cpu {
namespace {

#include "kernels/recurrence/recurrences-inl.h"
#include "kernels/recurrence/spare_bit_ops-inl.h"
#include "kernels/recurrence/sweep-inl.h"

using Ops = SpareBitOps<PlainWords<uint64_t>>;
using Strip = Myers<Ops, 1>;

}  // namespace

LongSweep::LongSweep(const Scheme& scheme, std::span<const uint8_t> pattern)
    : length_(static_cast<int>(pattern.size())),
      words_(greater(1, divide_up(length_, Ops::kBits))),
      profile_(static_cast<size_t>(scheme.symbols) * words_) {
  const int pad = words_ * Ops::kBits - length_;
  for (int symbol = 0; symbol < scheme.symbols; ++symbol) {
    uint64_t* words = &profile_[static_cast<size_t>(symbol) * words_];
    words[0] = Ops::bits_from(0) ^ Ops::bits_from(pad);
    for (int row = pad; row < pad + length_; ++row) {
      words[row / Ops::kBits] |= uint64_t{scheme.equal[pattern[row - pad]] >> symbol & 1} << row % Ops::kBits;
    }
  }
}

/// Calls record(column, word, index, bits) for each record, and then visit(column, distance).
template <class Record, class Visit>
void LongSweep::sweep(const Scheme& scheme, std::span<const uint8_t> text, Workspace& workspace, Record record,
                      Visit visit) const {
  const Strip::Costs costs(scheme);
  auto* strips = workspace.strips.get<Strip>(words_);
  for (int word = 0; word < words_; ++word) {
    strips[word].left_border(scheme, [&](int /*lane*/) { return length_ - (words_ - word) * Ops::kBits; });
  }
  int distance = length_;
  for (int column = 1; column <= std::ssize(text); ++column) {
    throw_if_cancelled(workspace.stop);
    const uint64_t* matches = &profile_[static_cast<size_t>(text[column - 1]) * words_];
    Strip::Edge edge = {{0, 1}};
    for (int word = 0; word < words_; ++word) {
      strips[word].advance(
          costs, [&](int /*word*/) { return matches[word]; }, edge,
          [&](int index, uint64_t bits) { record(column, word, index, bits); });
    }
    distance += Strip::kGapCost - static_cast<int>(edge.part[0] + edge.part[1]);
    visit(column, distance);
  }
}

void LongSweep::distances(const Scheme& scheme, std::span<const uint8_t> text, Workspace& workspace,
                          int* distances) const {
  distances[0] = length_;
  if (words_ > 1) {
    return sweep(
        scheme, text, workspace, [](auto... /*record*/) {},
        [&](int column, int distance) { distances[column] = distance; });
  }
  // Most patterns fit in one word, which then stays in registers.
  const Strip::Costs costs(scheme);
  const uint64_t* profile = profile_.data();
  Sweep<Ops> one = {};
  one.start(scheme, [&](int /*lane*/) { return length_; });
  for (const uint8_t symbol : text) {
    one.advance(costs, profile[symbol]);
    *++distances = static_cast<int>(one.distance);
  }
}

Alignment LongSweep::trace(const Scheme& scheme, const Pair& pair, Workspace& workspace, Run* runs) const {
  // Each gap costs one, so the walk stays within `distance` diagonals of its end. Only those words are kept.
  const int distance = -pair.floor;
  const int pad = words_ * Ops::kBits - length_;
  const int kept = lesser(words_, 2 * distance / Ops::kBits + 2);
  const int columns = pair.n - (pair.m - length_);
  const auto first_kept = [&](int column) {
    return clamped((column + pair.m - pair.n - distance - 1 + pad) / Ops::kBits, 0, words_ - kept);
  };
  auto* records = workspace.records.get<uint64_t>(static_cast<size_t>(columns) * kept * Strip::kRecordWords);
  const auto record_of = [&](int column, int word) {
    return records + (static_cast<size_t>(column - 1) * kept + word - first_kept(column)) * Strip::kRecordWords;
  };
  const auto keep = [&](int column, int word, int index, uint64_t bits) {
    if (word >= first_kept(column) && word < first_kept(column) + kept) record_of(column, word)[index] = bits;
  };
  sweep(scheme, {pair.columns, static_cast<size_t>(columns)}, workspace, keep, [](int /*column*/, int /*distance*/) {});

  Walk walk({.wanted = pair.floor, .end = Outcome::cell(pair.m, pair.n)}, runs);
  walk.advance(scheme, pair, 0, [&](int row, int column, bool equal, int /*score*/) {
    const int padded = row - 1 + pad;
    return Strip::decode([&](int index) { return record_of(column, padded / Ops::kBits)[index]; }, padded % Ops::kBits,
                         equal);
  });
  return walk.finish(scheme, pair, Selection());
}

}  // namespace pairwave::cpu
