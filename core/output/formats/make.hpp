// A format's file includes this, and ends with: template MakeFormat make<ItsClass>;
#pragma once

#include "core/output/format.hpp"

namespace pairwave::formats {

template <class Kind>
std::unique_ptr<Format> make(const FormatContext& context) {
  return std::make_unique<Kind>(context);
}

}  // namespace pairwave::formats
