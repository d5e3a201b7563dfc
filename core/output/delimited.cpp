#include "core/output/delimited.hpp"

#include <charconv>

namespace pairwave {
namespace {

/// A sign alone is text, and a signed number is a number.
bool is_formula(std::string_view field) {
  if (field.size() < 2 || std::string_view("=@+-\t\r").find(field[0]) == std::string_view::npos) return false;
  if (field[0] != '+' && field[0] != '-') return true;
  double number = 0;
  const bool starts_as_number = field[1] == '.' || (field[1] >= '0' && field[1] <= '9');
  return !starts_as_number || std::from_chars(field.begin() + 1, field.end(), number).ptr != field.end();
}

}  // namespace

std::string in_quotes(std::string_view field) {
  std::string quoted = "\"";
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

void Dialect::protect(Text& text, size_t start, bool untrusted) const {
  const std::string_view field = text.view().substr(start);
  const bool csv = separator == kCsv.separator;
  const bool formula = csv && untrusted && is_formula(field);
  const bool quoted = csv ? field.find_first_of(",\"\r\n") != std::string_view::npos : field.starts_with('"');
  if (!formula && !quoted) return;
  const std::string safe = std::string(formula ? 1 : 0, '\'').append(field);
  text.shorten(start);
  text << (quoted ? in_quotes(safe) : safe);
}

}  // namespace pairwave
