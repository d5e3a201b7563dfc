// What a mistyped option, or one from another aligner, was meant to be.
#pragma once

#include <string>
#include <string_view>

namespace pairwave::cli {

/// What to do instead of `word`, such as "did you mean --top?". Empty if nothing is close.
std::string suggest_option(std::string_view word);

/// Whether `word` is a long option with one dash, as in BLAST and EMBOSS. It would parse as a letter and its value.
bool lacks_second_dash(std::string_view word);

/// What to do instead of a value that `option` refused. Empty for most.
std::string suggest_for_value(std::string_view option, std::string_view value);

/// What to say of a word that is no command.
std::string suggest_command(std::string_view word);

}  // namespace pairwave::cli
