#pragma once

#include <array>
#include <unordered_map>

#include "core/input/line_reader.hpp"
#include "core/input/records.hpp"

namespace pairwave {

/// A file with the names of a query and a target on each line, as people and spreadsheets write it.
class NameList {
 public:
  struct Entry {
    uint32_t query;
    uint32_t target;
  };

  NameList(std::unique_ptr<ByteSource> source, const Records& queries, const Records& targets, Warn warn);

  /// The next line's records, or nothing at the end.
  std::optional<Entry> next();
  [[nodiscard]] const ByteSource& source() const { return lines_.source(); }

 private:
  using Index = std::unordered_map<std::string_view, uint32_t>;
  using Names = std::array<std::string, 2>;

  static Index index_of(const Records& records);
  [[nodiscard]] int count_known(const Names& names) const;
  /// Names may hold commas and semicolons, so the split that gives known names wins.
  [[nodiscard]] std::optional<Names> split(std::string_view line) const;

  LineReader lines_;
  const Records& queries_;
  const Records& targets_;
  Warn warn_;
  Index query_index_;
  Index own_target_index_;
  const Index& target_index_;
  bool first_line_ = true;
};

}  // namespace pairwave
