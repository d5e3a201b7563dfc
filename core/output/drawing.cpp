#include "core/output/drawing.hpp"

#include "core/system/messages.hpp"

namespace pairwave {

Drawing::Drawing(int width, int height) {
  text_ << R"(<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="10" width=")" << width
        << R"(" height=")" << height << R"(" viewBox="0 0 )" << width << ' ' << height << "\">\n";
  box(0, 0, width, height, "white");
}

void Drawing::escape(std::string_view words) {
  for (const char c : printable(words))
    c == '<' ? text_ << "&lt;" : c == '>' ? text_ << "&gt;" : c == '&' ? text_ << "&amp;" : text_ << c;
}

void Drawing::label(int x, int y, std::string_view words, Align align) {
  size_t shown = std::min<size_t>(words.size(), kLabelWidth / 7);
  while (shown < words.size() && shown > 0 && (words[shown] & 0xc0) == 0x80) --shown;
  text_ << "<text transform=\"translate(" << x << ' ' << y << (align == Align::upright ? ") rotate(-90)\"" : ")\"")
        << (align == Align::right ? " text-anchor=\"end\">" : ">");
  escape(words.substr(0, shown));
  text_ << (shown < words.size() ? "\u2026" : "") << "</text>\n";
}

void Drawing::title(int x, int y, std::string_view words) {
  text_ << "<text x=\"" << x << "\" y=\"" << y << R"(" font-size="12">)";
  escape(words);
  text_ << "</text>\n";
}

void Drawing::lines(std::string_view path, std::string_view colour, int width) {
  if (!path.empty())
    text_ << R"(<path fill="none" stroke=")" << colour << "\" stroke-width=\"" << width << "\" d=\"" << path
          << "\"/>\n";
}

void Drawing::box(int x, int y, int width, int height, std::string_view colour) {
  text_ << "<rect x=\"" << x << "\" y=\"" << y << "\" width=\"" << width << "\" height=\"" << height << "\" fill=\""
        << colour << "\"/>\n";
}

std::string_view Drawing::finish() { return (text_ << "</svg>\n").view(); }

}  // namespace pairwave
