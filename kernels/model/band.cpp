#include "kernels/model/band.hpp"

#include <span>

namespace pairwave {

LetterCeiling LetterCeiling::of(const Scheme& scheme, const Pair& pair) {
  if (scheme.uniform || scheme.tokens || scheme.usual_best <= 0) return {};
  LetterCeiling ceiling = {.least = scheme.usual_best};
  for (const uint8_t symbol : pair.m <= pair.n ? std::span(pair.rows, pair.m) : std::span(pair.columns, pair.n))
    ceiling.sum += greater<int>(ceiling.least, scheme.best_with[symbol]);
  return ceiling;
}

}  // namespace pairwave
