// The two pictures that the format `svg` stands for.
#pragma once

#include "core/output/format.hpp"

namespace pairwave::formats {

/// Of the pairs' values, for `all` and `cross`.
std::unique_ptr<Format> heat_map(const FormatContext& context);
/// Of a search's hits along each target.
std::unique_ptr<Format> hit_map(const FormatContext& context);

inline std::unique_ptr<Format> picture(const FormatContext& context) {
  return context.command == kFindsSites ? hit_map(context) : heat_map(context);
}

}  // namespace pairwave::formats
