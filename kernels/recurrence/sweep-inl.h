// Myers' recurrence for a search. There is no include guard, and it needs recurrences-inl.h.

/// A pattern of one word in each lane, on its way along a text. The alignment may start anywhere in the text.
template <class Ops>
struct Sweep {
  using Word = typename Ops::Word;
  using Strip = Myers<Ops, 1>;

  Strip strip;
  Word distance;  ///< The least, of the pattern to a stretch of the text that ends with the last letter.

  /// length_of(lane) gives a pattern's length. Pad rows fill its word, and they match every symbol.
  template <class LengthOf>
  PAIRWAVE_STEP void start(const Scheme& scheme, LengthOf length_of) {
    strip.left_border(scheme, [&](int lane) { return static_cast<int>(length_of(lane)) - Ops::kBits; });
    distance = Ops::per_lane(length_of);
  }

  /// `match` has the rows that equal the text's next letter.
  PAIRWAVE_STEP void advance(const typename Strip::Costs& costs, Word match) {
    typename Strip::Edge edge = {{Ops::all(0), Ops::all(1)}};
    strip.advance(
        costs, [&](int /*word*/) { return match; }, edge, NoRecord());
    distance = distance + (Ops::all(Strip::kGapCost) - edge.part[0] - edge.part[1]);
  }
};
