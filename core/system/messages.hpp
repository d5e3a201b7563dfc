// Help with the text of errors and warnings.
#pragma once

#include <string>
#include <string_view>

#include "pairwave/errors.hpp"

namespace pairwave {

/// Passes on the first warning that it, or any copy of it, gets.
Warn only_once(Warn warn);

/// Passes on each warning that it, or any copy of it, has not had before.
Warn without_repeats(Warn warn);

/// `text` with control characters and invalid UTF-8 written as \xNN, so that a terminal only shows it.
std::string printable(std::string_view text);

/// The start of `text`, printable and in quotes.
std::string quote(std::string_view text);

}  // namespace pairwave
