// Like recurrences-inl.h, this file has no include guard, and is included in each device's namespace.

/// The Ops of the bit-parallel recurrences, on words that have no carry flag. A strip's words act as one long integer,
/// so Adder, Subtractor and Shifter pass a carry from each word to the next. The top bit of each lane is kept free to
/// catch it. `Words` supplies all(), per_lane(), and_not() and top_bit().
template <class Words>
struct SpareBitOps : Words {
  using Word = typename Words::Word;
  using Lane = typename Words::Lane;
  static constexpr int kBits = 8 * sizeof(Lane) - 1;

  PAIRWAVE_PORTABLE static constexpr Lane bits_from(int first) {
    constexpr auto kAll = static_cast<Lane>(UINT64_MAX >> (64 - kBits));
    return static_cast<Lane>(kAll << clamped(first, 0, kBits)) & kAll;
  }
  PAIRWAVE_STEP static Word trim(Word word) { return word & Words::all(bits_from(0)); }

  struct Chain {
    PAIRWAVE_STEP explicit Chain(Word carry_in) : carry(carry_in) {}
    PAIRWAVE_STEP void finish(Word& carry_out) const { carry_out = carry; }
    PAIRWAVE_STEP Word pass_on(Word result) {
      carry = Words::top_bit(result);
      return result;
    }
    Word carry;
  };
  struct Adder : Chain {
    PAIRWAVE_STEP explicit Adder(Word carry_in) : Chain(carry_in) {}
    PAIRWAVE_STEP Word operator()(Word a, Word b) { return this->pass_on(a + b + this->carry); }
  };
  struct Subtractor : Chain {
    PAIRWAVE_STEP explicit Subtractor(Word carry_in) : Chain(carry_in) {}
    PAIRWAVE_STEP Word operator()(Word a, Word b) { return this->pass_on(a - b - this->carry); }
  };
  struct Shifter : Chain {
    PAIRWAVE_STEP explicit Shifter(Word carry_in) : Chain(carry_in) {}
    PAIRWAVE_STEP Word operator()(Word a) { return this->pass_on((a + a) | this->carry); }
  };
};

/// The `Words` of a plain unsigned integer.
template <class T>
struct PlainWords {
  using Word = T;
  using Lane = T;

  PAIRWAVE_STEP static T all(T value) { return value; }
  template <class ValueOf>
  PAIRWAVE_STEP static T per_lane(ValueOf value_of) {
    return value_of(0);
  }
  PAIRWAVE_STEP static T and_not(T inverted, T other) { return ~inverted & other; }
  PAIRWAVE_STEP static T top_bit(T word) { return word >> (8 * sizeof(T) - 1); }
};
