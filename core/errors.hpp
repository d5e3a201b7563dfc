#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "kernels/errors.hpp"

namespace pairwave {

/// Passes on the first warning that it, or any copy of it, gets.
Warn only_once(Warn warn);

/// `text` with control characters and invalid UTF-8 written as \xNN, so that a terminal only shows it.
std::string printable(std::string_view text);

/// The start of `text`, printable and in quotes.
std::string quote(std::string_view text);

/// Throws an InputError that names the path, what was tried, and errno.
[[noreturn]] void throw_system_error(const std::string& path, std::string_view action);

}  // namespace pairwave
