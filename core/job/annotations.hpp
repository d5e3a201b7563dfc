// What amplicon tools note in a FASTA header, as in ">read7;sample=gut;size=120;".
#pragma once

#include <string>
#include <string_view>

namespace pairwave {

/// The digits of the first `;size=N`, or nothing.
std::string_view size_in(std::string_view header);
/// The name in `;sample=NAME`, or nothing.
std::string_view sample_in(std::string_view header);
/// The name without any `;size=N`, and without a final semicolon.
std::string without_size(std::string_view name);

}  // namespace pairwave
