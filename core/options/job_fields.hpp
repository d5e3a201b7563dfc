#pragma once

#include "core/options/settings.hpp"

namespace pairwave {

/// Whether the job names a field of records on this side.
bool names_fields(const Job& job, Side side);

/// The fields that the job needs. Throws an InputError for one that it names, and that an input lacks.
Fields choose_fields(const Job& job, std::span<const Evidence::Input> inputs);

}  // namespace pairwave
