// Programs that were written for release 0.1 include this.
#pragma once

#include "core/job.hpp"
