#pragma once

#include <cstdint>

namespace pairwave {

/// What a command does. Formats and options say which of these they need, so none of them names a command.
enum CommandTrait : uint16_t {
  kListsPairs = 1 << 0,     ///< A query has one target.
  kFillsMatrix = 1 << 1,    ///< Each query meets each target.
  kFillsTriangle = 1 << 2,  ///< The same within one set, so a pair is compared in one direction only.
  kFindsSites = 1 << 3,     ///< A pair can have many rows.
  kFormsClusters = 1 << 4,

  kMakesPairs = kListsPairs | kFillsMatrix | kFillsTriangle,
  kOneSet = kFillsTriangle | kFormsClusters,  ///< Any record may be the query or the target.
  kComparesRecords = kMakesPairs | kFormsClusters,
  kRanksRows = kFillsMatrix | kFillsTriangle | kFindsSites,
  kStreamsRows = kMakesPairs | kFindsSites,  ///< A record's rows depend on no other record of its input.
  kAnyCommand = kStreamsRows | kFormsClusters,
};

}  // namespace pairwave
