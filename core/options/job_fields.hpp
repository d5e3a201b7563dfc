#pragma once

#include "core/options/settings.hpp"

namespace pairwave {

/// The side of a column such as "query.v_call" or "target.*", or nothing for any other.
std::optional<Side> side_of_field(std::string_view column);

/// Whether the job names a field of records on this side.
bool names_fields(const Job& job, Side side);

/// The fields that the job needs. Throws an InputError for one that it names, and that an input lacks.
Fields choose_fields(const Job& job, std::span<const Evidence::Input> inputs);

}  // namespace pairwave
