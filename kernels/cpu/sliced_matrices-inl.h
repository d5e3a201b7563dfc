// One pair in each bit of a vector, for LCS and edit distance end to end. The recurrences run on words of a single bit,
// where a carry is one logic operation: two instructions make 512 cells of an LCS. The matrices share their columns
// and one band, and are aligned at their last rows.

/// Lane `bit * kElements + element` is that bit of that element, so that lanes unpack without crossing elements.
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
  /// The recurrences add only bits that `a` has, and subtract only bits that it lacks.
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

/// Counts, for each lane, the words in which its bit is set. Each binary digit of the counts is a word.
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

template <class Strip>
class SlicedMatrices {
  using Word = typename Strip::Word;
  using Edge = typename Strip::Edge;
  static constexpr int kRows = Strip::kRows;

 public:
  static constexpr int kLanes = SlicedOps::kLanes;
  static constexpr int kSaturated = kUnknown;
  /// Longest first. A lane whose floor is kUnknown is idle, and every other can reach its floor.
  using Pairs = std::array<Pair, kLanes>;

  SlicedMatrices(const Scheme& scheme, Workspace& workspace) : scheme_(scheme), workspace_(workspace) {}

  void set_rows(const Pairs& pairs) {
    strips_ = divide_up(pairs[0].m, kRows);
    for (int lane = 0; lane < kLanes; ++lane) lengths_[lane] = pairs[lane].m;
    profile_ = workspace_.profile.get<Word>(strips_ * strip_words());
    borders_ = workspace_.borders.get<Strip>(strips_);
    strips_prepared_ = 0;
  }

  /// Each lane's score, which is exact if it reaches the floor. The band is guessed from the pairs before these.
  const std::array<int, kLanes>& score(const Pairs& pairs, const uint8_t* columns) {
    n_ = pairs[0].n;
    for (int lane = 0; lane < kLanes; ++lane) floors_[lane] = pairs[lane].floor;
    for (int lane = 0; lane < kLanes; ++lane)
      enough_[lane] = floors_[lane] == kUnknown ? kIdle : steps_for(lane, floors_[lane]);
    scores_.fill(kRejected);
    int needed_slack = 0;
    for (int slack = slack_; plan(slack) && fill(pairs, columns); slack = kNoGuess) needed_slack = settle(needed_slack);
    slack_ = next_slack(slack_, needed_slack);
    return scores_;
  }

 private:
  static constexpr int kIdle = -1;
  /// Related sequences often share this many first letters, so an earlier look at their scores rules out few.
  static constexpr int kFirstLookRows = 48;

  [[nodiscard]] size_t strip_words() const { return size_t{kRows} * scheme_.symbols; }

  /// steps_to_reach() for these two modes, in a form that vectorises.
  [[nodiscard]] int steps_for(int lane, int score) const {
    const int total = lengths_[lane] + n_;
    return Strip::kGapCost == 0 ? greater(score, 0) : (total + greater(score, -total) + 1) >> 1;
  }

  /// Returns false if every lane is idle.
  bool plan(int slack) {
    int fewest_steps = INT32_MAX;
    int widest = -1;
    int longest = 0;
    int guesses = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      const int m = lengths_[lane];
      const int idle = enough_[lane] >> 31;
      // A guess that saves less than a strip's width is not worth a second pass.
      const int guess = lesser(m, n_) - slack;
      steps_[lane] = guess > enough_[lane] + kRows ? guess : enough_[lane];
      fewest_steps = lesser(fewest_steps, (steps_[lane] | idle) & INT32_MAX);
      widest = greater(widest, (n_ + m - steps_[lane]) | idle);
      longest = greater(longest, m | idle);
      guesses |= (steps_[lane] - enough_[lane]) & ~idle;
    }
    if (widest < 0) return false;
    tiling_ = Tiling(round_up(longest, kRows), n_, fewest_steps, kRows);
    tiling_.high = widest - tiling_.strips * kRows;
    proven_ = guesses == 0 && fewest_steps > 0;
    return true;
  }

  /// Returns false if it stopped because no lane can reach its floor.
  bool fill(const Pairs& pairs, const uint8_t* columns) {
    edges_ = workspace_.edges.get<Edge>(n_);
    int next_look = divide_up(kFirstLookRows, kRows);
    for (int s = 0; s < tiling_.strips; ++s) {
      // Above the band's strips lie those in which only idle lanes have rows.
      const int strip = s + strips_ - tiling_.strips;
      while (strips_prepared_ <= strip) prepare(pairs, strips_prepared_++);
      sweep(s, borders_[strip], profile_ + strip * strip_words(), columns);
      if (!proven_ || s + 1 != next_look || s + 1 == tiling_.strips) continue;
      if (hopeless((tiling_.strips - s - 1) * kRows)) return false;
      next_look *= 2;
    }
    return true;
  }

  HWY_NOINLINE void sweep(int s, const Strip& border, const Word* profile, const uint8_t* columns) {
    const int first = tiling_.first(s);
    const int last = tiling_.last(s);
    Edge* const edges = edges_;
    for (int column = s == 0 ? 0 : tiling_.last(s - 1); column < last; ++column) {
      for (int part = 0; part < Strip::kEdgeParts; ++part)
        edges[column].part[part] = SlicedOps::all(Strip::outside_edge(scheme_, part));
    }
    Strip strip = border;
    if (first > 0) strip.outside(scheme_);
    const typename Strip::Costs costs(scheme_);
    for (ptrdiff_t column = first; column < last; ++column) {
      const Word* matches = profile + size_t{columns[column]} * kRows;
      Edge edge = edges[column];
      strip.advance(
          costs, [&](int k) { return matches[k]; }, edge, NoRecord());
      edges[column] = edge;
    }
  }

  /// Makes a strip's left border, and its table of matches: [column symbol][row].
  void prepare(const Pairs& pairs, int strip) {
    const auto first_row = [&](int lane) { return lengths_[lane] - (strips_ - strip) * kRows; };
    if (first_row(kLanes - 1) < 0) {
      borders_[strip].left_border(scheme_, first_row);
    } else {
      borders_[strip].outside(scheme_);
    }
    HWY_ALIGN uint16_t lanes_with[kMaxSymbols][kRows][SlicedOps::kElements];
    std::memset(lanes_with, 0, sizeof lanes_with[0] * scheme_.symbols);
    for (int lane = 0; lane < kLanes; ++lane) {
      const uint8_t* rows = pairs[lane].rows;
      const int first = first_row(lane);
      const auto bit = static_cast<uint16_t>(1 << lane / SlicedOps::kElements);
      for (int k = greater(0, -first); k < kRows; ++k)
        lanes_with[rows[first + k]][k][lane % SlicedOps::kElements] |= bit;
    }
    Word* table = profile_ + strip * strip_words();
    for (size_t k = 0; k < strip_words(); ++k) table[k] = SlicedOps::all(0);
    for (int symbol = 0; symbol < scheme_.symbols; ++symbol) {
      for (uint32_t equals = scheme_.equal[symbol]; equals != 0; equals &= equals - 1) {
        Word* matches = table + ptrdiff_t{std::countr_zero(equals)} * kRows;
        for (int k = 0; k < kRows; ++k) matches[k] |= hn::Load(SlicedOps::Elements::Tag(), lanes_with[symbol][k]);
      }
    }
  }

  /// The score `steps_left` cells before the end of the last diagonal. The edges there must have been counted.
  [[nodiscard]] int score_before(int lane, int steps_left) const {
    return counts_[lane] - (lengths_[lane] + n_ - 2 * steps_left) * Strip::kGapCost;
  }
  void count_edges(int steps_left) {
    SlicedCounter::count(edges_[0].part, (n_ - steps_left) * Strip::kEdgeParts, counts_);
  }

  /// Along the last diagonal, a score can gain no more than a match for each step.
  bool hopeless(int steps_left) {
    if (steps_left > n_) return false;
    count_edges(steps_left);
    int hopes = 0;
    for (int lane = 0; lane < kLanes; ++lane) {
      const int best_end = score_before(lane, steps_left) + steps_left * (1 - Strip::kGapCost);
      const int hope = lengths_[lane] < steps_left ? 1 : static_cast<int>(best_end >= floors_[lane]);
      hopes |= hope & static_cast<int>(enough_[lane] != kIdle);
    }
    return hopes == 0;
  }

  /// Takes the scores, and makes idle the lanes that they settle. Returns the slack that any lane has needed.
  int settle(int needed_slack) {
    count_edges(0);
    for (int lane = 0; lane < kLanes; ++lane) {
      const bool active = enough_[lane] != kIdle;
      const int score = score_before(lane, 0);
      const int enough = greater(enough_[lane], steps_for(lane, score));
      const bool settled = enough >= steps_[lane];
      scores_[lane] = active ? score : scores_[lane];
      needed_slack = greater(needed_slack, (active & settled) * (lesser(lengths_[lane], n_) - enough));
      enough_[lane] = (active & !settled) ? enough : kIdle;
    }
    return needed_slack;
  }

  const Scheme& scheme_;
  Workspace& workspace_;
  int strips_ = 0;
  int strips_prepared_ = 0;
  Word* profile_ = nullptr;
  Strip* borders_ = nullptr;
  int slack_ = kNoGuess;

  int n_ = 0;
  Tiling tiling_;
  bool proven_ = false;  ///< The band holds every path that reaches a floor, and each lane has one.
  Edge* edges_ = nullptr;
  std::array<int, kLanes> lengths_ = {};
  std::array<int, kLanes> floors_ = {};
  std::array<int, kLanes> enough_ = {};  ///< As in BandSearch.
  std::array<int, kLanes> steps_ = {};
  std::array<int, kLanes> scores_ = {};
  SlicedCounter::Counts counts_ = {};
};
