#include "core/input/name_list.hpp"

#include <algorithm>
#include <utility>

namespace pairwave {
namespace {

/// Takes a field, and its separator, off the line. Inside quotes, a doubled quote stands for one.
std::string take_field(std::string_view& line, std::string_view separators, bool quotes) {
  std::string field;
  line = trimmed(line);
  if (quotes && (line.starts_with('"') || line.starts_with('\''))) {
    const char mark = line[0];
    size_t at = 1;
    for (; at < line.size() && (line[at] != mark || (++at < line.size() && line[at] == mark)); ++at) field += line[at];
    line.remove_prefix(at);
  }
  const size_t end = std::min(line.find_first_of(separators), line.size());
  field += line.substr(0, end);
  line.remove_prefix(std::min(end + 1, line.size()));
  return std::string(trimmed(field));
}

bool is_filler(std::string_view line) {
  const bool separator_hint = line.size() == 5 && line.starts_with("sep=");
  return line.find_first_not_of(" \t,;\"") == std::string_view::npos || line.starts_with('#') || separator_hint;
}

}  // namespace

NameList::NameList(std::unique_ptr<ByteSource> source, const Records& queries, const Records& targets, Warn warn)
    : lines_(std::move(source)),
      queries_(queries),
      targets_(targets),
      warn_(std::move(warn)),
      query_index_(index_of(queries)),
      own_target_index_(&queries == &targets ? Index() : index_of(targets)),
      target_index_(&queries == &targets ? query_index_ : own_target_index_) {}

NameList::Index NameList::index_of(const Records& records) {
  Index index(records.size());
  for (uint32_t k = 0; k < records.size(); ++k) index.emplace(records.names[k], k);
  return index;
}

int NameList::count_known(const Names& names) const {
  return static_cast<int>(query_index_.count(names[0]) + target_index_.count(names[1]));
}

std::optional<NameList::Names> NameList::split(std::string_view line) const {
  std::optional<Names> best;
  for (const bool quotes : {true, false}) {
    for (const std::string_view separators : {" \t", ",", ";"}) {
      std::string_view rest = line;
      Names names = {take_field(rest, separators, quotes), take_field(rest, separators, quotes)};
      if (count_known(names) == 2) return names;
      if (!names[1].empty() && (!best || count_known(names) > count_known(*best))) best = std::move(names);
    }
  }
  return best;
}

std::optional<NameList::Entry> NameList::next() {
  for (std::string_view line; lines_.next_whole(line, "line");) {
    if (line.starts_with("PK\3\4") || line.starts_with("\xd0\xcf\x11\xe0")) {
      lines_.fail("this is an Excel file; save the list as CSV or as tab-separated text");
    }
    if (is_filler(trimmed(line))) {
      const std::optional<Names> names = trimmed(line).starts_with('#') ? split(line) : std::nullopt;
      if (names && query_index_.contains((*names)[0]) && !std::exchange(warned_of_comment_, true)) {
        warn_(lines_.name() + ": line " + std::to_string(lines_.number()) + " is skipped as a comment, although " +
              quote((*names)[0]) + " is a record's name; put it in double quotes to list it");
      }
      continue;
    }
    const bool first_line = std::exchange(first_line_, false);
    const std::optional<Names> names = split(line);
    if (!names) lines_.fail("two names are needed, split by a tab, spaces, a comma or a semicolon: " + quote(line));
    const auto query = query_index_.find((*names)[0]);
    const auto target = target_index_.find((*names)[1]);
    if (query != query_index_.end() && target != target_index_.end()) {
      fingerprint_.add(query->second).add(target->second);
      return Entry{query->second, target->second};
    }
    if (first_line && count_known(*names) == 0 && count_known({(*names)[1], (*names)[0]}) == 0) {
      warn_(lines_.name() + ": line " + std::to_string(lines_.number()) + " is skipped as a header: " + quote(line));
      continue;
    }
    const bool query_known = query != query_index_.end();
    lines_.fail("no record in " + (query_known ? targets_ : queries_).origin + " is named " +
                quote((*names)[query_known ? 1 : 0]));
  }
  if (std::exchange(first_line_, false)) warn_(lines_.name() + " lists no pairs");
  return std::nullopt;
}

}  // namespace pairwave
