#pragma once

#include <cstdint>
#include <span>

#include "pairwave/options.hpp"

namespace pairwave {

/// Replaces the symbols in simple and tandem repeats by X (protein) or N (DNA), by the method of tantan (Frith 2011)
/// with its default parameters. The first copy of a repeated unit stays. Tokens are left alone.
///
/// The result is the same on every CPU. Many threads may call this at once, and each keeps about 400 KB of scratch.
void mask_low_complexity(std::span<uint8_t> symbols, AlphabetKind kind);

}  // namespace pairwave
