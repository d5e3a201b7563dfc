// Where each file is a sample.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace pairwave {

/// A distinct name for each file: its own without extensions, after as many of its folders as tell it from the others.
std::vector<std::string> sample_names(std::span<const std::string> paths);

/// Throws a UsageError if a file would count twice.
void require_distinct_files(std::span<const std::string> paths);

/// Throws a UsageError if two of the files look like the mates of one sample.
void refuse_mates(std::span<const std::string> paths);

}  // namespace pairwave
