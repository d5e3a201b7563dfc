// Programs that were written for release 0.1 include this.
#pragma once

#include "core/errors.hpp"
#include "core/options/values.hpp"
#include "core/report/summary.hpp"
#include "pairwave/job.hpp"
