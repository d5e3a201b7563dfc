// How `merge` tells the parts of one job from those of another.
#pragma once

#include <map>

#include "core/options/settings.hpp"
#include "core/system/fingerprint.hpp"

namespace pairwave {

/// The value of each option that changes results, by the option's name.
using OptionValues = std::map<std::string, std::string>;

/// They come from the table of options, as they take effect: a default equals that value typed out.
OptionValues values_of(const Settings& settings);

/// A hash of those values, and of what they only name, such as a matrix's scores.
Fingerprint fingerprint_of(const Settings& settings);

}  // namespace pairwave
