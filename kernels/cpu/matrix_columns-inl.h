// The Source of substitution scores for LaneMatrices of 16-bit cells, when every lane has a column sequence of its own
// and the scores come from a matrix.
//
// A byte shuffle looks up 16 columns of one row at once, with a table of its own in each 128-bit block of a vector.
// Eight such vectors hold a row of every lane, and are then transposed. That takes a third of the time that gathers do.

template <class Strip>
class MatrixColumns {
  using Matrices = LaneMatrices<Strip>;
  using Word = typename Strip::Word;
  using Bytes = Vectors<int8_t>;
  static constexpr int kLanesPerBlock = 8;
  static constexpr int kColumnsPerBlock = 16;

 public:
  static bool suits(const Scheme& scheme) {
    return greater(scheme.best_score + 2 * scheme.tilt(), greater(-scheme.worst_score, scheme.gap_open)) <= INT8_MAX;
  }

  MatrixColumns(const Scheme& scheme, const Matrices& matrices, const typename Matrices::Pairs& pairs,
                Workspace& workspace)
      : matrices_(matrices) {
    for (int row = 0; row < kMaxSymbols; ++row) {
      for (int symbol = 0; symbol < scheme.symbols; ++symbol)
        table_[row][symbol] = static_cast<int8_t>(scheme.tilted_score(row, symbol));
    }
    const int columns = round_up(std::ranges::max(pairs, {}, &Pair::n).n, kColumnsPerBlock);
    scores_ = workspace.profile.get<Word>(size_t{Strip::kRows} * columns);
    auto* symbols = reinterpret_cast<uint8_t*>(
        symbols_ = workspace.codes.get<Bytes::Word>(columns / kColumnsPerBlock * kLanesPerBlock));
    // The columns after a lane's last score nothing, so they cannot raise a local score.
    std::fill_n(symbols, columns * Matrices::kLanes, kPadSymbol);
    for (int lane = 0; lane < Matrices::kLanes; ++lane) {
      for (int first = 0; first < pairs[lane].n; first += kColumnsPerBlock)
        std::copy_n(pairs[lane].columns + first, lesser(kColumnsPerBlock, pairs[lane].n - first),
                    symbols + first * Matrices::kLanes + place_of(lane));
    }
  }

  auto strip(int s) {
    for (int k = 0; k < Strip::kRows; ++k) fill_row(s, k);
    return [scores = scores_](ptrdiff_t column) {
      return [words = scores + column * Strip::kRows](int k) { return words[k]; };
    };
  }

 private:
  /// Where a lane's block is among eight vectors.
  static int place_of(int lane) {
    return lane % kLanesPerBlock * Bytes::kLanes + lane / kLanesPerBlock * kColumnsPerBlock;
  }

  /// Interleaves the first half of eight vectors with the second. Three turns transpose them.
  PAIRWAVE_STEP static void interleave(Bytes::Word (&words)[kLanesPerBlock]) {
    Bytes::Word old[kLanesPerBlock];
    PAIRWAVE_UNROLL
    for (int k = 0; k < kLanesPerBlock; ++k) old[k] = words[k];
    PAIRWAVE_UNROLL
    for (int k = 0; k < kLanesPerBlock; k += 2) {
      words[k] = hn::InterleaveLower(Bytes::Tag(), old[k / 2], old[k / 2 + 4]);
      words[k + 1] = hn::InterleaveUpper(Bytes::Tag(), old[k / 2], old[k / 2 + 4]);
    }
  }

  HWY_NOINLINE void fill_row(int s, int k) {
    Bytes::Word halves[2][kLanesPerBlock];
    for (int lane = 0; lane < Matrices::kLanes; ++lane) {
      for (ptrdiff_t half = 0; half < 2; ++half)
        std::memcpy(reinterpret_cast<int8_t*>(halves[half]) + place_of(lane),
                    table_[matrices_.rows(s, lane)[k]] + 16 * half, 16);
    }
    const auto widened = [](Bytes::Word doubled) {
      return hn::ShiftRight<8>(hn::BitCast(typename Strip::Ops::Tag(), doubled));
    };
    const Span columns = matrices_.columns_of(s);
    for (ptrdiff_t block = columns.first / kColumnsPerBlock; block * kColumnsPerBlock < columns.last; ++block) {
      Bytes::Word words[kLanesPerBlock];
      PAIRWAVE_UNROLL
      for (int j = 0; j < kLanesPerBlock; ++j) {
        // A shuffle gives zero for a negative index.
        const Bytes::Word symbols = symbols_[block * kLanesPerBlock + j];
        const Bytes::Word high = symbols - Bytes::all(16);
        words[j] =
            hn::TableLookupBytesOr0(halves[0][j], symbols | hn::VecFromMask(Bytes::Tag(), symbols > Bytes::all(15))) |
            hn::TableLookupBytesOr0(halves[1][j], high);
      }
      interleave(words);
      interleave(words);
      interleave(words);
      Word* scores = scores_ + block * kColumnsPerBlock * Strip::kRows + k;
      PAIRWAVE_UNROLL
      for (ptrdiff_t j = 0; j < kLanesPerBlock; ++j) {
        scores[2 * j * Strip::kRows] = widened(hn::InterleaveLower(Bytes::Tag(), words[j], words[j]));
        scores[(2 * j + 1) * Strip::kRows] = widened(hn::InterleaveUpper(Bytes::Tag(), words[j], words[j]));
      }
    }
  }

  const Matrices& matrices_;
  int8_t table_[kMaxSymbols][kMaxSymbols] = {};
  Bytes::Word* symbols_;  ///< [block of columns][vector]
  Word* scores_;          ///< [column][row of the strip]
};
