// What can only be done to a whole output, and so waits for `merge` if the job is sharded.
#pragma once

#include "core/output/sink.hpp"

namespace pairwave {

/// Part files store this.
struct LastStep {
  enum class Kind : uint8_t { none, mirror_with_tabs, mirror_with_spaces, gather_references };

  Kind kind = Kind::none;
  bool joins_mates = false;
};

/// Makes the sink that takes a format's text, as part files hold it.
using Assemble = std::unique_ptr<Sink>(OutputFile& file, ThreadPool& pool, LastStep step);

inline std::unique_ptr<Sink> assemble_as_it_is(OutputFile& file, ThreadPool& pool, LastStep /*step*/) {
  return make_file_sink(file, pool);
}

/// Adds the mirror image to a matrix's upper triangle.
Assemble assemble_square;

/// Both take SAM text, because a shard cannot know which number each reference will get in BAM.
Assemble assemble_sam;
Assemble assemble_bam;

/// Takes SAM text, and fills in the mate fields where mates are neighbours.
std::unique_ptr<Sink> with_joined_mates(std::unique_ptr<Sink> next);

}  // namespace pairwave
