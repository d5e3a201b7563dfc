#pragma once

#include "pairwave/job.hpp"

namespace pairwave {

/// Such as "1,234 pairs, 56 rows in 0.78 s (edit, dna, cpu: AVX2)".
std::string summary_line(const Summary& summary);
std::string stats_json(const Summary& summary);

/// With commas between the thousands.
std::string grouped(uint64_t number);

}  // namespace pairwave
