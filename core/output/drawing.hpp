// The few parts of SVG that the pictures need. Lengths are in pixels.
#pragma once

#include <string_view>

#include "core/output/text.hpp"

namespace pairwave {

class Drawing {
 public:
  enum class Align : uint8_t { left, right, upright };
  /// A longer label is cut short.
  static constexpr int kLabelWidth = 170;

  Drawing(int width, int height);

  /// Any bytes stay text. An upright label starts at its point, and runs upwards.
  void label(int x, int y, std::string_view words, Align align = Align::left);
  void title(int x, int y, std::string_view words);
  /// Lines as SVG's path data spells them.
  void lines(std::string_view path, std::string_view colour, int width);
  void box(int x, int y, int width, int height, std::string_view colour);
  std::string_view finish();

 private:
  void escape(std::string_view words);

  Text text_;
};

}  // namespace pairwave
