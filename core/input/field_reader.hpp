#pragma once

#include <memory>
#include <optional>

#include "core/input/parser.hpp"
#include "core/sequences/fields.hpp"
#include "core/sequences/records.hpp"

namespace pairwave {

/// A regular expression whose named groups are fields. It takes linear time, and any thread may use it.
class HeaderPattern {
 public:
  /// Throws a UsageError.
  explicit HeaderPattern(const std::string& text);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// Sets a value for each name, or returns false if it finds no match.
  bool match(std::string_view header, std::vector<std::string_view>& values) const;

 private:
  struct Compiled;

  std::shared_ptr<const Compiled> compiled_;
  std::vector<std::string> names_;
};

/// Calls use(name, value) for each optional field of a SAM record, as in Records::tags.
template <class Use>
void for_each_tag(std::string_view tags, Use use) {
  constexpr size_t kBeforeValue = std::string_view("XY:Z:").size();
  for (size_t tab = tags.find('\t'); tab != tags.npos; tab = tags.find('\t')) {
    tags.remove_prefix(tab + 1);
    const std::string_view tag = tags.substr(0, tags.find('\t'));
    if (tag.size() >= kBeforeValue) use(tag.substr(0, 2), tag.substr(kBeforeValue));
  }
}

/// Takes the wanted fields from one record after another. A name is sought in the pattern's groups, the table's
/// columns, the annotations and the tags, in that order.
class FieldReader {
 public:
  /// It keeps references to both.
  FieldReader(const std::vector<FieldName>& names, const std::optional<HeaderPattern>& pattern)
      : names_(names), pattern_(pattern), values_(names.size()) {}

  /// Returns false if the pattern finds no match.
  bool begin(const RecordSink::Start& start);
  void add_tags(std::string_view tags);
  void end(std::vector<StringList>& fields);

 private:
  void offer(std::string_view name, std::string_view value);

  const std::vector<FieldName>& names_;
  const std::optional<HeaderPattern>& pattern_;
  std::vector<std::string> values_;
  std::vector<bool> found_;
  std::vector<std::string_view> groups_;
  const std::string* columns_ = nullptr;  ///< Of the table for which the next holds.
  std::vector<size_t> places_;            ///< Each name's column, or SIZE_MAX.
};

}  // namespace pairwave
