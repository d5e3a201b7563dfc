// What comes with a record beside its sequence: its table's other columns, its header's annotations, or its tags.
#pragma once

#include <strings.h>

#include <string>
#include <vector>

#include "core/scoring/views.hpp"

namespace pairwave {

/// In any letter case.
inline bool is_same_field(std::string_view a, std::string_view b) {
  return a.size() == b.size() && strncasecmp(a.data(), b.data(), a.size()) == 0;
}

struct FieldName {
  std::string name;
  size_t skipped = 0;  ///< A table may have earlier columns of the same name.
};

/// The fields that a job keeps. Everything else knows them by their places here, which are those in Records::fields.
struct Fields {
  /// A column of the output.
  struct Column {
    std::string title;
    std::string given;  ///< As in the job, such as "query.*".
    Side side;
    size_t field;
  };

  std::vector<FieldName> names;
  std::vector<size_t> of_group;
  std::vector<size_t> of_size;  ///< The first that has a value counts. The same goes for the next.
  std::vector<size_t> of_sample;
  std::vector<Column> columns;
};

}  // namespace pairwave
