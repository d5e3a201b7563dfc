// The whole public interface.
#pragma once

#include "pairwave/engine.hpp"
#include "pairwave/job.hpp"
