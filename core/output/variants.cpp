#include "core/output/variants.hpp"

#include <deque>

#include "core/engine/segments.hpp"

namespace pairwave {
namespace {

/// VCF has no other code than N.
std::string bases_of(const uint8_t* symbols, Span span) {
  std::string bases;
  for (int k = span.first; k < span.last; ++k)
    bases += symbols[k] < Alphabet::kPlainBases ? Alphabet::kDna[symbols[k]] : 'N';
  return bases;
}

/// Some letters of the target, and what the query has in their place.
struct Edit {
  Span span;
  std::string letters;
};

/// As in Tan, Abecasis and Kang (2015). Nothing if it changes no base, or leaves none of the target.
std::optional<Variant> normalised(const Edit& edit, std::span<const uint8_t> target) {
  const auto base = [&](int k) { return bases_of(target.data(), {k, k + 1})[0]; };
  auto [start, end] = edit.span;
  if (bases_of(target.data(), edit.span) == edit.letters) return std::nullopt;
  std::deque<char> letters(edit.letters.begin(), edit.letters.end());
  for (;;) {
    if ((start == end || letters.empty()) && start > 0) {
      letters.push_front(base(--start));
    } else if (start < end && !letters.empty() && base(end - 1) == letters.back()) {
      letters.pop_back();
      --end;
    } else {
      break;
    }
  }
  // At the first base, the anchor follows the change.
  if (start == end || letters.empty()) {
    if (end == std::ssize(target)) return std::nullopt;
    letters.push_back(base(end++));
  }
  for (; end - start > 1 && letters.size() > 1 && base(start) == letters.front(); ++start) letters.pop_front();
  return Variant{start, bases_of(target.data(), {start, end}), {letters.begin(), letters.end()}};
}

/// Takes a query's edits in rising order. Those whose records would overlap become one, since a consensus takes only
/// one of them. An insertion or a deletion may have a SNP as its anchor, though.
class VariantList {
 public:
  explicit VariantList(std::span<const uint8_t> target) : target_(target) {}

  void add(Edit edit) {
    std::optional<Variant> variant = normalised(edit, target_);
    while (variant && !variants_.empty() && collides(variants_.back(), *variant)) {
      const Edit& last = edits_.back();
      edit = {{last.span.first, edit.span.last},
              last.letters + bases_of(target_.data(), {last.span.last, edit.span.first}) + edit.letters};
      edits_.pop_back();
      variants_.pop_back();
      variant = normalised(edit, target_);
    }
    if (!variant) return;
    edits_.push_back(std::move(edit));
    variants_.push_back(std::move(*variant));
  }

  std::vector<Variant> take() { return std::move(variants_); }

 private:
  static bool collides(const Variant& earlier, const Variant& later) {
    const bool has_anchor = later.position > 0 && std::min(later.reference.size(), later.alternative.size()) == 1 &&
                            later.reference[0] == later.alternative[0];
    return later.position < earlier.span().last &&
           !(earlier.is_snp() && later.position == earlier.position && has_anchor);
  }

  std::span<const uint8_t> target_;
  std::vector<Edit> edits_;
  std::vector<Variant> variants_;
};

std::vector<Span> joined(std::vector<Span> spans) {
  std::ranges::sort(spans, {}, &Span::first);
  std::vector<Span> apart;
  for (const Span span : spans) {
    if (span.empty()) continue;
    if (apart.empty() || apart.back().last < span.first) apart.push_back(span);
    apart.back().last = std::max(apart.back().last, span.last);
  }
  return apart;
}

}  // namespace

bool Calls::has_reference_in(Span span) const {
  const auto next = std::ranges::upper_bound(unlike, span.first, {}, &Span::last);
  return next == unlike.end() || next->first >= span.last;
}

Calls calls_of(const Result& result) {
  const uint8_t* query = result.query_symbols();
  VariantList list({result.forward_target_symbols(), static_cast<size_t>(result.target_length())});
  std::vector<Span> unlike;
  int done = 0;
  for (const Segment& segment : segments_along_target(result)) {
    unlike.push_back({done, std::max(done, segment.target_start)});
    if (segment.kind == Segment::Kind::match || segment.kind == Segment::Kind::mismatch) {
      for (int j = std::max(done, segment.target_start); j < segment.target_end; ++j) {
        const int i = segment.query_start + j - segment.target_start;
        if (query[i] >= Alphabet::kPlainBases) {
          unlike.push_back({j, j + 1});
        } else if (segment.kind == Segment::Kind::mismatch) {
          list.add({{j, j + 1}, bases_of(query, {i, i + 1})});
        }
      }
    } else if (segment.target_start >= done) {
      list.add({{segment.target_start, segment.target_end}, bases_of(query, {segment.query_start, segment.query_end})});
    }
    done = std::max(done, segment.target_end);
  }
  unlike.push_back({done, result.target_length()});
  std::vector<Variant> variants = list.take();
  std::ranges::transform(variants, std::back_inserter(unlike), &Variant::span);
  return {std::move(variants), joined(std::move(unlike))};
}

}  // namespace pairwave
