#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace pairwave::cpu {

/// The fast path for turning text into symbols. If every character is a letter whose code is below 128, this writes
/// codes[c] for each and returns true. Otherwise it may return false, and `out` then holds nothing of use.
/// The table must give a letter the same code in upper and lower case.
bool encode_letters(const std::array<uint8_t, 256>& codes, std::string_view text, uint8_t* out);

}  // namespace pairwave::cpu
