// The figures as JSON. Part files store this, so keys may be added but never changed.
#pragma once

#include <nlohmann/json.hpp>

#include "core/report/summary.hpp"

namespace pairwave {

using Json = nlohmann::ordered_json;

Json figures_of(const Summary& summary);
Summary summary_from(const Json& figures);

/// Bytes that are not UTF-8, which a file's name may have, are replaced.
inline std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace pairwave
