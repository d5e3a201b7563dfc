// Ways to supply the `column` argument of a strip's advance(): the matches or substitution scores of the strip's rows
// against one column's symbol.

/// Returns a bit for each of 64 bytes, which is set if the byte is `symbol`.
PAIRWAVE_STEP uint64_t places_of(const uint8_t* bytes, uint8_t symbol) {
  const hn::CappedTag<uint8_t, 64> tag;
  uint64_t places = 0;
  for (size_t offset = 0; offset < 64; offset += hn::Lanes(tag)) {
    uint64_t bits = 0;
    hn::StoreMaskBits(tag, hn::LoadU(tag, bytes + offset) == hn::Set(tag, symbol), reinterpret_cast<uint8_t*>(&bits));
    places |= bits << offset;
  }
  return places;
}

/// Fills one lane of a table [column symbol][word][lane] that is all zero.
template <class Strip>
void set_matches(const Scheme& scheme, LaneRows rows, int lane, typename Strip::Ops::Lane* table) {
  using Ops = typename Strip::Ops;
  for (int word = 0; word < Strip::kWords; ++word) {
    const int first = rows.first + word * Ops::kBits;
    const int pads = clamped(-first, 0, Ops::kBits);
    uint8_t copy[64];
    const uint8_t* symbols = copy;
    if (pads == 0 && Ops::kBits == 63) {
      symbols = rows.symbols + first;  // A set has spare bytes after every sequence.
    } else {
      std::memset(copy, kPadSymbol, sizeof copy);
      std::memcpy(copy + pads, rows.symbols + greater(first, 0), Ops::kBits - pads);
    }
    const auto add = [&](uint8_t symbol) __attribute__((always_inline)) {
      const uint64_t places = places_of(symbols, symbol) & Ops::bits_from(0);
      for (uint32_t matches = scheme.row_matches(symbol); matches != 0; matches &= matches - 1) {
        table[(std::countr_zero(matches) * Strip::kWords + word) * Ops::kLanes + lane] |= places;
      }
      return places;
    };
    uint64_t left = Ops::bits_from(0);
    // The four bases are nearly always there, and looking for one need not wait for the one before.
    for (int symbol = 0; symbol < lesser(4, scheme.symbols); ++symbol) left ^= add(symbol);
    while (left != 0) left ^= add(symbols[std::countr_zero(left)]);
  }
}

/// Makes a strip's profile, for lanes that all have the same column sequence. It is a table of vectors, laid out as
/// [column symbol][word].
template <class Strip>
void fill_matches(const Scheme& scheme, auto rows_of, typename Strip::Ops::Lane* table) {
  std::fill_n(table, scheme.symbols * Strip::kWords * Strip::Ops::kLanes, 0);
  for (int lane = 0; lane < Strip::Ops::kLanes; ++lane) set_matches<Strip>(scheme, rows_of(lane), lane, table);
}

/// The same for any strip. One of cells looks its scores up by shuffles, a byte at a time.
template <class Strip>
class Profiler {
  using Ops = typename Strip::Ops;
  using Lane = typename Ops::Lane;

 public:
  explicit Profiler(const Scheme& scheme) : scheme_(scheme) {
    for (int symbol = 0; !Strip::kBitParallel && symbol < scheme.symbols; ++symbol) {
      for (int row = 0; row < kMaxSymbols; ++row) {
        const int score = scheme.tilted_score(row, symbol);
        bytes_[symbol][0][row] = static_cast<uint8_t>(score);
        bytes_[symbol][1][row] = static_cast<uint8_t>(score >> 8);
      }
    }
  }

  void fill(auto rows_of, typename Strip::Word* table) const {
    if constexpr (Strip::kBitParallel) {
      fill_matches<Strip>(scheme_, rows_of, reinterpret_cast<Lane*>(table));
    } else {
      HWY_ALIGN Lane rows[Strip::kRows][Ops::kLanes];
      for (int lane = 0; lane < Ops::kLanes; ++lane) {
        const LaneRows own = rows_of(lane);
        for (int k = 0; k < Strip::kRows; ++k) rows[k][lane] = static_cast<Lane>(own[k]);
      }
      for (int symbol = 0; symbol < scheme_.symbols; ++symbol) {
        for (const Lane* row : rows) *table++ = look_up(bytes_[symbol], hn::Load(typename Ops::Tag(), row));
      }
    }
  }

 private:
  template <class Word>
  PAIRWAVE_STEP static Word look_up(const uint8_t (&bytes)[2][kMaxSymbols], Word rows) {
#if HWY_TARGET == HWY_SCALAR
    return Ops::all(static_cast<Lane>(bytes[0][hn::GetLane(rows)] | bytes[1][hn::GetLane(rows)] << 8));
#else
    const hn::Repartition<uint8_t, typename Ops::Tag> tag;
    const auto index = hn::BitCast(tag, rows);
    const auto byte = [&](int number) {
      const auto half = [&](int first) {
        return hn::TableLookupBytes(hn::LoadDup128(tag, bytes[number] + first), index & hn::Set(tag, 15));
      };
      return hn::BitCast(typename Ops::Tag(), hn::IfThenElse(hn::TestBit(index, hn::Set(tag, 16)), half(16), half(0)));
    };
    if constexpr (sizeof(Lane) == 1) return byte(0);
    if constexpr (sizeof(Lane) == 2) return (byte(0) & Ops::all(UINT8_MAX)) | hn::ShiftLeft<8>(byte(1));
#endif
  }

  const Scheme& scheme_;
  uint8_t bytes_[kMaxSymbols][2][kMaxSymbols];  ///< [column symbol][low or high][row symbol]
};

// The classes below serve lanes that are each at a different column symbol, so that no single load from a profile will
// do. In each, code() turns a column symbol into the form that the class wants, load() takes the strip's rows, and the
// call operator takes a vector of codes and gives word k.

/// Gathers match bits from a table. Tokens must have been renumbered for the pair, from 1, so that the table is small.
/// Zero stands for any token that the column sequence lacks.
template <class Strip>
class GatheredMatches {
  using Ops = typename Strip::Ops;
  using Word = typename Strip::Word;
  using Index = hn::RebindToSigned<typename Ops::Tag>;
  static constexpr int kSymbolStride = Strip::kWords * Ops::kLanes;

 public:
  PAIRWAVE_STEP GatheredMatches(Scratch& scratch, int symbols)
      : size_(static_cast<size_t>(greater(symbols, 4)) * kSymbolStride),
        table_(scratch.get<typename Ops::Lane>(size_)) {}

  static uint32_t code(uint32_t symbol) { return symbol; }

  template <class RowsOf>
  PAIRWAVE_STEP void load(const Scheme& scheme, RowsOf rows_of) {
    if (!scheme.tokens) return fill_matches<Strip>(scheme, rows_of, table_);
    std::fill_n(table_, size_, 0);
    for (int lane = 0; lane < Ops::kLanes; ++lane) {
      const LaneRows rows = rows_of(lane);
      for (int k = 0; k < Strip::kRows; ++k) {
        auto* words = table_ + k / Ops::kBits * Ops::kLanes + lane;
        const auto bit = typename Ops::Lane{1} << k % Ops::kBits;
        if (rows.first + k >= 0) words[size_t{Pair::token(rows.symbols, rows.first + k)} * kSymbolStride] |= bit;
      }
      for (int word = 0; scheme.free_target.start && word < Strip::kWords && rows.first + word * Ops::kBits < 0;
           ++word) {
        const auto pads = Ops::bits_from(0) ^ Ops::bits_from(-rows.first - word * Ops::kBits);
        for (size_t at = word * Ops::kLanes + lane; at < size_; at += kSymbolStride) table_[at] |= pads;
      }
    }
  }

  PAIRWAVE_STEP Word operator()(Word codes, int k) const {
    // Gathers are slow, and DNA rarely needs one: the symbols below four take three blends.
    if (HWY_LIKELY(hn::AllTrue(typename Ops::Tag(), (codes & Ops::all(~3)) == Ops::all(0)))) {
      const auto of = [&](int symbol) {
        return hn::Load(typename Ops::Tag(), table_ + symbol * kSymbolStride + k * Ops::kLanes);
      };
      const auto odd = hn::TestBit(codes, Ops::all(1));
      return hn::IfThenElse(hn::TestBit(codes, Ops::all(2)), hn::IfThenElse(odd, of(3), of(2)),
                            hn::IfThenElse(odd, of(1), of(0)));
    }
    static_assert(Strip::kWords == 2 || Strip::kWords == 3);
    const Word words = Strip::kWords == 2 ? codes + codes : codes + codes + codes;
    const Word index = hn::ShiftLeft<std::countr_zero(unsigned{Ops::kLanes})>(words) + hn::Iota(typename Ops::Tag(), 0);
    return hn::GatherIndex(typename Ops::Tag(), table_ + k * Ops::kLanes, hn::BitCast(Index(), index));
  }

 private:
  size_t size_;
  typename Ops::Lane* table_;
};

/// For schemes with one match score and one mismatch score. Each row holds the set of symbols that it matches, as bits,
/// so a score takes one bit test. A lane must have a bit for each symbol.
template <class Strip>
class ComparedScores {
  using Ops = typename Strip::Ops;
  using Word = typename Strip::Word;

 public:
  PAIRWAVE_STEP ComparedScores(Scratch& /*scratch*/, int /*symbols*/) {}

  static uint32_t code(uint32_t symbol) { return 1U << symbol; }

  template <class RowsOf>
  PAIRWAVE_STEP void load(const Scheme& scheme, RowsOf rows_of) {
    const int mismatch = scheme.worst_score + 2 * scheme.tilt();
    const int pad = scheme.tilted_score(kPadSymbol, 0);
    const Word pads = Ops::per_lane([&](int lane) { return clamped(-rows_of(lane).first, 0, Strip::kRows); });
    bonus_ = Ops::all(scheme.best_score - scheme.worst_score);
    PAIRWAVE_UNROLL
    for (int k = 0; k < Strip::kRows; ++k) {
      matches_[k] = Ops::per_lane([&](int lane) { return scheme.equal[rows_of(lane)[k]]; });
      base_[k] = hn::IfThenElse(pads > Ops::all(k), Ops::all(pad), Ops::all(mismatch));
    }
  }

  PAIRWAVE_STEP Word operator()(Word codes, int k) const {
    return base_[k] + hn::IfThenElseZero(hn::TestBit(matches_[k], codes), bonus_);
  }

 private:
  Word matches_[Strip::kRows];
  Word base_[Strip::kRows];
  Word bonus_;
};

/// For any substitution matrix, in lanes of 32 bits. Gathers are slow, so each fetches the scores of two rows, from a
/// table [two rows][column symbol][lane].
template <class Strip>
class GatheredScores {
  using Ops = typename Strip::Ops;
  using Word = typename Strip::Word;
  static constexpr int kRowStride = kMaxSymbols * Ops::kLanes;

 public:
  PAIRWAVE_STEP GatheredScores(Scratch& scratch, int /*symbols*/)
      : table_(scratch.get<int32_t>(size_t{Strip::kRows / 2} * kRowStride)) {}

  static uint32_t code(uint32_t symbol) { return symbol * Ops::kLanes; }

  template <class RowsOf>
  PAIRWAVE_STEP void load(const Scheme& scheme, RowsOf rows_of) {
    for (int lane = 0; lane < Ops::kLanes; ++lane) {
      const LaneRows rows = rows_of(lane);
      for (int k = 0; k < Strip::kRows; k += 2) {
        for (int symbol = 0; symbol < scheme.symbols; ++symbol) {
          table_[k / 2 * kRowStride + symbol * Ops::kLanes + lane] =
              scheme.tilted_score(rows[k + 1], symbol) * (1 << 16) +
              (scheme.tilted_score(rows[k], symbol) & UINT16_MAX);
        }
      }
    }
  }

  PAIRWAVE_STEP Word operator()(Word codes, int k) const {
    const Word two =
        hn::GatherIndex(typename Ops::Tag(), table_ + k / 2 * kRowStride, codes + hn::Iota(typename Ops::Tag(), 0));
    return hn::ShiftRight<16>(k % 2 == 0 ? hn::ShiftLeft<16>(two) : two);
  }

 private:
  int32_t* table_;
};
