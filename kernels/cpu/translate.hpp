#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace pairwave::cpu {

/// Writes codes[c] for each character, and returns true, if all are letters with a code below 128. Otherwise it may
/// return false, and leave no result. The table must treat both cases alike.
bool translate_letters(const std::array<uint8_t, 256>& codes, std::string_view text, uint8_t* out);

}  // namespace pairwave::cpu
