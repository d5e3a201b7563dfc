#pragma once

#include "core/output/sink.hpp"
#include "core/scoring/alphabet.hpp"
#include "core/sequences/records.hpp"

namespace pairwave {

/// Adds _2, _3 and so on to each ID that an earlier representative has, so that an ID names one cluster. Returns
/// whether any has changed.
bool give_distinct_ids(Records& representatives);

/// As FASTA, with the sizes of their clusters.
void write_representatives(const Records& representatives, const Alphabet& alphabet, Sink& sink);

}  // namespace pairwave
