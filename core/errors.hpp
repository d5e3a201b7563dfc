// Programs that were written for release 0.1 include this.
#pragma once

#include "core/engine/messages.hpp"
#include "kernels/errors.hpp"
