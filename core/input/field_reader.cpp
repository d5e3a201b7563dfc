#include "core/input/field_reader.hpp"

#include <re2/re2.h>

#include "core/input/annotations.hpp"

namespace pairwave {

struct HeaderPattern::Compiled {
  Compiled(const std::string& text, const RE2::Options& options) : expression(text, options) {}

  RE2 expression;
  std::vector<int> numbers;  ///< Of the named groups.
};

HeaderPattern::HeaderPattern(const std::string& text) {
  RE2::Options options(RE2::Latin1);  // A header may hold any bytes.
  options.set_log_errors(false);
  // Before 2023, RE2 knew only Python's spelling of a named group.
  std::string spelled = text;
  RE2::GlobalReplace(&spelled, R"(\(\?<(\w))", R"((?P<\1)");
  const auto compiled = std::make_shared<Compiled>(spelled, options);
  if (!compiled->expression.ok())
    throw UsageError("`--header-pattern` is no regular expression that RE2 takes: " + compiled->expression.error());
  for (const auto& [number, name] : compiled->expression.CapturingGroupNames()) {
    compiled->numbers.push_back(number);
    names_.push_back(name);
  }
  if (names_.empty()) throw UsageError("`--header-pattern` needs a named group, as in (?<sample>[^_]+)_");
  compiled_ = compiled;
}

bool HeaderPattern::match(std::string_view header, std::vector<std::string_view>& values) const {
  std::vector<re2::StringPiece> groups(compiled_->numbers.back() + 1);
  if (!compiled_->expression.Match({header.data(), header.size()}, 0, header.size(), RE2::UNANCHORED, groups.data(),
                                   static_cast<int>(groups.size())))
    return false;
  values.clear();
  for (const int number : compiled_->numbers) values.emplace_back(groups[number].data(), groups[number].size());
  return true;
}

bool FieldReader::begin(const RecordSink::Start& start) {
  found_.assign(names_.size(), false);
  const std::string_view header = start.header.empty() ? start.name : trimmed(start.header);
  if (pattern_) {
    if (!pattern_->match(header, groups_)) return false;
    for (size_t k = 0; k < groups_.size(); ++k) offer(pattern_->names()[k], groups_[k]);
  }
  if (std::exchange(columns_, start.columns.data()) != start.columns.data()) {
    places_.assign(names_.size(), SIZE_MAX);
    for (size_t k = 0; k < names_.size(); ++k) {
      for (size_t column = 0, seen = 0; column < start.columns.size(); ++column) {
        if (is_same_field(start.columns[column], names_[k].name) && seen++ == names_[k].skipped) places_[k] = column;
      }
    }
  }
  for (size_t k = 0; k < places_.size(); ++k) {
    if (found_[k] || places_[k] == SIZE_MAX) continue;
    found_[k] = true;
    values_[k] = places_[k] < start.cells.size() ? std::string_view(start.cells[places_[k]]) : "";
  }
  for_each_annotation(header, std::bind_front(&FieldReader::offer, this));
  return true;
}

void FieldReader::add_tags(std::string_view tags) { for_each_tag(tags, std::bind_front(&FieldReader::offer, this)); }

void FieldReader::offer(std::string_view name, std::string_view value) {
  for (size_t k = 0; k < names_.size(); ++k) {
    if (found_[k] || !is_same_field(name, names_[k].name)) continue;
    found_[k] = true;
    values_[k] = value;
  }
}

void FieldReader::end(std::vector<StringList>& fields) {
  fields.resize(names_.size());
  for (size_t k = 0; k < names_.size(); ++k) fields[k].add(found_[k] ? std::string_view(values_[k]) : "");
}

}  // namespace pairwave
