#include "core/cluster/methods.hpp"

namespace pairwave::cluster {
namespace {

/// A union-find structure in which a set's root is its lowest member. One thread may join sets while others look.
class Components {
 public:
  explicit Components(size_t count) : parents_(count) {
    for (uint32_t k = 0; k < count; ++k) set_parent(k, k);
  }

  /// It halves the path. That is safe beside other threads, because it only ever replaces a parent by an ancestor.
  uint32_t root(uint32_t member) {
    for (uint32_t above = parent(member); above != member; above = parent(member)) {
      const uint32_t next = parent(above);
      if (next != above) set_parent(member, next);
      member = next;
    }
    return member;
  }

  void join(uint32_t a, uint32_t b) {
    const auto [low, high] = std::minmax({root(a), root(b)});
    set_parent(high, low);
  }

 private:
  [[nodiscard]] uint32_t parent(uint32_t member) const { return parents_[member].load(std::memory_order_relaxed); }
  void set_parent(uint32_t member, uint32_t above) { parents_[member].store(above, std::memory_order_relaxed); }

  std::vector<std::atomic<uint32_t>> parents_;
};

}  // namespace

std::vector<uint32_t> single_linkage(Comparer& comparer, Sequences sequences) {
  Components components(sequences.size());
  comparer.expect(kShareOfMethod);
  comparer.all(
      sequences,
      [&](std::span<const Comparer::Link> links) {
        for (const Comparer::Link& link : links) components.join(link.query, link.target);
      },
      [&](uint32_t a, uint32_t b) { return components.root(a) == components.root(b); });
  std::vector<uint32_t> representatives(sequences.size());
  for (uint32_t place = 0; place < sequences.size(); ++place) representatives[place] = components.root(place);
  return representatives;
}

}  // namespace pairwave::cluster
