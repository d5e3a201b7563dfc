#include "core/input/annotations.hpp"

namespace pairwave {
namespace {

std::string_view take_piece(std::string_view& name) {
  const std::string_view piece = name.substr(0, name.find(';'));
  name.remove_prefix(std::min(piece.size() + 1, name.size()));
  return piece;
}

}  // namespace

Annotations::Annotations(std::string_view header) {
  for_each_annotation(header, [&](std::string_view key, std::string_view value) {
    if (key == "size" && !size) size = value;
    if ((key == "sample" || key == "barcodelabel") && !sample && !value.empty()) sample = value;
  });
}

std::string_view id_in(std::string_view name) {
  while (!name.empty()) {
    const std::string_view piece = take_piece(name);
    if (const Annotations noted(piece); !piece.empty() && !noted.size && !noted.sample) return piece;
  }
  return name;
}

std::string without_size(std::string_view name) {
  std::string rest;
  while (!name.empty()) {
    if (const std::string_view piece = take_piece(name); !Annotations(piece).size) rest.append(piece).append(";");
  }
  rest.erase(rest.find_last_not_of(';') + 1);
  return rest;
}

}  // namespace pairwave
