#pragma once

#include <array>
#include <unordered_map>

#include "core/compare/planner.hpp"
#include "core/input/line_reader.hpp"
#include "core/system/fingerprint.hpp"

namespace pairwave {

/// A file with the names of a query and a target on each line, as people and spreadsheets write it.
class NameList final : public PairList {
 public:
  NameList(std::unique_ptr<ByteSource> source, const Records& queries, const Records& targets, Warn warn);

  std::optional<Entry> next() override;
  [[nodiscard]] std::optional<double> progress() const override { return lines_.progress(); }
  /// Of the pairs that next() has given.
  [[nodiscard]] uint64_t fingerprint() const { return fingerprint_.value(); }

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
  bool warned_of_comment_ = false;
  Fingerprint fingerprint_;
};

}  // namespace pairwave
