#include "core/compare/target_index.hpp"

#include <utility>

#include "core/filters/costs.hpp"

namespace pairwave {

TargetIndex::TargetIndex(Context& context, const SequenceSet& targets, IndexType type, size_t bytes, KeptIndexes* kept,
                         ForEach for_each)
    : context_(context),
      targets_(targets),
      type_(std::move(type)),
      kept_(kept),
      for_each_(std::move(for_each)),
      parts_(1) {
  const size_t max_keys = std::min(bytes / Postings::kBytesPerKey, Postings::kMaxKeys);
  for (uint32_t target = 0; target < targets.size(); ++target) {
    const size_t keys = type_.keys_of_target(targets.length(target));
    if (keys > max_keys) {
      parts_.clear();
      return;
    }
    if (parts_.back().keys + keys > max_keys) parts_.push_back({{target, target}});
    parts_.back().keys += keys;
    ++parts_.back().range.last;
  }
}

const Index& TargetIndex::of(const Part& part) {
  if (resident_ != &part) {
    drop();
    const auto build = [&] { return type_.build(targets_, part.range, part.keys, for_each_); };
    index_ = is_kept() ? kept_->index(type_, build) : build();
    resident_ = &part;
    reserved_ = context_.options().memory ? part.keys * Postings::kBytesPerKey : 0;
    context_.reserve_bytes(reserved_);
  }
  return *index_;
}

double TargetIndex::cost() const {
  double keys = 0;
  for (const Part& part : parts_) keys += static_cast<double>(part.keys);
  return is_kept() ? 0 : keys * cost::kKey;
}

void TargetIndex::drop() {
  context_.release_bytes(std::exchange(reserved_, 0));
  index_.reset();
  resident_ = nullptr;
}

}  // namespace pairwave
