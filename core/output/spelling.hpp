// A pair's sequences and alignment, spelled out in letters. Tokens have spaces between them.
#pragma once

#include "core/engine/results.hpp"
#include "core/output/text.hpp"

namespace pairwave {

void write_sequence(const Alphabet& alphabet, const uint8_t* symbols, int length, Text& text);
/// The query's letters in the = columns.
void write_common_subsequence(const Result& result, Text& text);
/// The aligned part of one sequence, with '-' for its gaps.
void write_gapped_query(const Result& result, Text& text);
void write_gapped_target(const Result& result, Text& text);
/// The query with a column for each letter of the target: without its insertions, with '-' where it has no letter, and
/// with N in a replacement.
void write_in_target_columns(const Result& result, Text& text);
void write_gaps(const Alphabet& alphabet, int count, Text& text);
/// Such as "A23403G,del21765-21770,ins22204:GAG,delins25001-25003:TTA", at 1-based target positions. Nothing if there
/// are none.
void write_differences(const Result& result, Text& text);
/// The same from the side of the query as it was given.
void write_query_differences(const Result& result, Text& text);

}  // namespace pairwave
