#include "kernels/backend/strands.hpp"

namespace pairwave {
namespace {

class ByStrand final : public Backend {
 public:
  ByStrand(std::unique_ptr<Backend> plus, std::unique_ptr<Backend> minus)
      : plus_(std::move(plus)), minus_(std::move(minus)) {}

  bool score(const Rectangle& rectangle, const Selection& selection, size_t limit, Hits& hits) override {
    return of(rectangle.sides).score(rectangle, selection, limit, hits);
  }
  void score(const List& list, const Selection& selection) override { of(list.sides).score(list, selection); }
  void align(const List& list, const Selection& selection, bool cigars, Alignments& alignments) override {
    of(list.sides).align(list, selection, cigars, alignments);
  }
  bool try_score_and_align(const List& list, const Selection& selection, bool cigars, Alignments& alignments) override {
    return of(list.sides).try_score_and_align(list, selection, cigars, alignments);
  }
  bool prefers_one_pass(const Rectangle& rectangle) override { return of(rectangle.sides).prefers_one_pass(rectangle); }

  [[nodiscard]] Activity activity() const override {
    Activity both = plus_->activity();
    Activity other = minus_->activity();
    both.on_gpu = both.on_gpu || other.on_gpu;
    both.kernels.merge(other.kernels);
    both.busy.insert(both.busy.end(), other.busy.begin(), other.busy.end());
    return both;
  }

 private:
  [[nodiscard]] Backend& of(const Sides& sides) const { return sides.minus_strand ? *minus_ : *plus_; }

  std::unique_ptr<Backend> plus_;
  std::unique_ptr<Backend> minus_;
};

}  // namespace

std::unique_ptr<Backend> for_both_strands(const Scheme& scheme,
                                          const std::function<std::unique_ptr<Backend>(const Scheme&)>& make) {
  if (!scheme.free_query.only_one()) return make(scheme);
  return std::make_unique<ByStrand>(make(scheme), make(scheme.for_minus_strand()));
}

}  // namespace pairwave
