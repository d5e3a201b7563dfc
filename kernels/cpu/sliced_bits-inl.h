// The arithmetic for SlicedMatrices, which have a pair in each bit of a vector. Each pair has just one bit of a word,
// so additions and shifts become plain logic operations, with the carry held in another word.

/// A vector is seen as 16-bit elements, and lane `bit * kElements + element` is that bit of that element. With this
/// numbering, shifts and masks unpack the lanes in order, and nothing moves between elements.
struct SlicedOps {
  using Elements = Vectors<uint16_t>;
  using Word = Elements::Word;
  static constexpr int kBits = 1;
  static constexpr int kElements = Elements::kLanes;
  static constexpr int kLanes = 16 * kElements;

  static constexpr int bits_from(int first) { return first <= 0 ? 1 : 0; }
  PAIRWAVE_STEP static Word all(int bit) { return Elements::all(-bit); }
  template <class ValueOf>
  PAIRWAVE_STEP static Word per_lane(ValueOf value_of) {
    return Elements::per_lane([&](int element) {
      int bits = 0;
      for (int bit = 0; bit < 16; ++bit) bits |= value_of(bit * kElements + element) << bit;
      return bits;
    });
  }
  /// Spelled so that the compiler sees through it, and merges the logic into three-input instructions.
  PAIRWAVE_STEP static Word and_not(Word inverted, Word other) { return (inverted ^ all(1)) & other; }
  PAIRWAVE_STEP static Word trim(Word word) { return word; }

  struct Chain {
    PAIRWAVE_STEP explicit Chain(Word carry_in) : carry(carry_in) {}
    PAIRWAVE_STEP void finish(Word& carry_out) const { carry_out = carry; }
    PAIRWAVE_STEP Word pass_on(Word carry_out) {
      const Word carry_in = carry;
      carry = carry_out;
      return carry_in;
    }
    Word carry;
  };
  /// These are simpler than a full adder, because the recurrences add only bits that `a` has, and subtract only bits
  /// that it lacks.
  struct Adder : Chain {
    PAIRWAVE_STEP explicit Adder(Word carry_in) : Chain(carry_in) {}
    PAIRWAVE_STEP Word operator()(Word a, Word b) { return (a ^ b) ^ pass_on(b | (a & carry)); }
  };
  struct Subtractor : Chain {
    PAIRWAVE_STEP explicit Subtractor(Word carry_in) : Chain(carry_in) {}
    PAIRWAVE_STEP Word operator()(Word a, Word b) { return (a | b) ^ pass_on(b | and_not(a, carry)); }
  };
  struct Shifter : Chain {
    PAIRWAVE_STEP explicit Shifter(Word carry_in) : Chain(carry_in) {}
    PAIRWAVE_STEP Word operator()(Word a) { return pass_on(a); }
  };
};

/// One symbol for each lane, stored bit-sliced: word k holds binary digit k of every symbol.
class SlicedSymbols {
  using Word = SlicedOps::Word;
  using Elements = SlicedOps::Elements;
  static constexpr int kDigits = std::bit_width(kMaxSymbols - 1U);

 public:
  PAIRWAVE_STEP explicit SlicedSymbols(const uint16_t* symbols) {
    for (Word& digit : digits_) digit = SlicedOps::all(0);
    for (ptrdiff_t bit = 15; bit >= 0; --bit) {
      Word rest = hn::Load(Elements::Tag(), symbols + bit * SlicedOps::kElements);
      for (Word& digit : digits_) {
        digit = (digit + digit) | (rest & Elements::all(1));
        rest = hn::ShiftRight<1>(rest);
      }
    }
  }

  [[nodiscard]] PAIRWAVE_STEP Word lanes_with(int symbol) const {
    Word lanes = SlicedOps::all(1);
    for (int k = 0; k < kDigits; ++k) lanes &= digits_[k] ^ SlicedOps::all(~symbol >> k & 1);
    return lanes;
  }

 private:
  Word digits_[kDigits];
};

/// Counts, for each lane, the words in which its bit is set. This is how edges are summed to scores. The counters are
/// bit-sliced too: word k holds binary digit k of every count.
class SlicedCounter {
  using Word = SlicedOps::Word;
  static constexpr int kDigits = 16;
  static constexpr int kFoldedDigits = 3;

 public:
  static constexpr int kMaxWords = (1 << kDigits) - 1;
  using Counts = std::array<uint16_t, SlicedOps::kLanes>;

  static void count(const Word* words, int size, Counts& counts) {
    Word digits[kDigits];
    for (Word& digit : digits) digit = SlicedOps::all(0);
    const auto used = static_cast<int>(std::bit_width(static_cast<unsigned>(size)));
    const auto add = [&](Word carry, int first_digit) __attribute__((always_inline)) {
      for (int k = first_digit; k < used; ++k) carry = half_add(digits[k], carry);
    };
    for (const Word* end = words + size - size % (1 << kFoldedDigits); words < end;)
      add(fold<kFoldedDigits>(digits, words), kFoldedDigits);
    for (int k = 0; k < size % (1 << kFoldedDigits); ++k) add(words[k], 0);

    for (int bit = 0; bit < 16; ++bit) {
      Word sum = SlicedOps::all(0);
      for (int k = used - 1; k >= 0; --k)
        sum = sum + sum + (hn::ShiftRightSame(digits[k], bit) & SlicedOps::Elements::all(1));
      hn::StoreU(sum, SlicedOps::Elements::Tag(), counts.data() + ptrdiff_t{bit} * SlicedOps::kElements);
    }
  }

 private:
  PAIRWAVE_STEP static Word half_add(Word& digit, Word bit) {
    digit = digit ^ bit;
    return SlicedOps::and_not(digit, bit);
  }

  /// Adds the next 2^Digits words to the lowest digits, and returns the carry out of them.
  template <int Digits>
  PAIRWAVE_STEP static Word fold(Word* digits, const Word*& words) {
    if constexpr (Digits == 0) {
      return *words++;
    } else {
      const Word first = half_add(digits[Digits - 1], fold<Digits - 1>(digits, words));
      return first | half_add(digits[Digits - 1], fold<Digits - 1>(digits, words));
    }
  }
};

/// Follows a value in each lane, and keeps how far it is above its lowest so far, bit-sliced.
class SlicedLows {
  using Word = SlicedOps::Word;

 public:
  /// No value ever gets further above its lowest than `most`, which is below 2^16.
  PAIRWAVE_STEP explicit SlicedLows(int most) : used_(static_cast<int>(std::bit_width(static_cast<unsigned>(most)))) {
    for (Word& digit : digits_) digit = SlicedOps::all(0);
  }

  /// Moves some lanes up by one, and some down. Returns those that reach a new low.
  PAIRWAVE_STEP Word step(Word up, Word down) {
    const Word low = SlicedOps::and_not(above_, down);
    Word carry = up | (down & above_);
    above_ = SlicedOps::all(0);
    for (int k = 0; k < used_; ++k) {
      digits_[k] ^= carry;
      carry &= digits_[k] ^ up;
      above_ |= digits_[k];
    }
    return low;
  }

 private:
  int used_;
  Word digits_[16];
  Word above_ = SlicedOps::all(0);  ///< The lanes that are not at their lowest.
};
