#pragma once

#include <string_view>

namespace pairwave {

constexpr std::string_view version() { return PAIRWAVE_VERSION; }

}  // namespace pairwave
