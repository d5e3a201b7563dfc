#pragma once

#include "kernels/model/scheme.hpp"
#include "tests/kernels/oracle.hpp"

namespace pairwave::test {

/// Every mode with each kind of free ends, ambiguity rule, matrix and size of score that takes another path.
const std::vector<oracle::Rules>& all_rules();

Scheme scheme_of(const oracle::Rules& rules);

}  // namespace pairwave::test
