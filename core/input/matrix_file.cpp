#include "core/input/matrix_file.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <sstream>

#include "core/input/line_reader.hpp"
#include "core/scoring/numbers.hpp"

namespace pairwave {
namespace {

/// Word processors and web pages write this for a minus.
constexpr std::string_view kMinusSign = "\xe2\x88\x92";

/// Spells a line's numbers as C does. A comma between digits is a decimal one where something else splits the cells.
void normalise_numbers(std::string& line) {
  for (size_t at = 0; (at = line.find(kMinusSign, at)) != std::string::npos;)
    line.replace(at, kMinusSign.size(), 1, '-');
  const bool split_otherwise = line.find_first_of(";\t") != std::string::npos;
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  bool quoted = false;
  for (size_t at = 0; at + 1 < line.size(); ++at) {
    quoted = quoted != (line[at] == '"');
    const bool between_digits = at > 0 && is_digit(line[at - 1]) && is_digit(line[at + 1]);
    if (line[at] == ',' && between_digits && (quoted || split_otherwise)) line[at] = '.';
  }
}

/// The words of the next line that has any, and is no comment.
std::vector<std::string> next_words(LineReader& lines) {
  for (std::string_view line; lines.next_whole(line, "line");) {
    if (line.starts_with("sep=")) continue;
    std::string content(line.substr(0, line.find('#')));
    normalise_numbers(content);
    // Spreadsheets, R and pandas add these.
    std::ranges::replace_if(
        content, [](char c) { return c == ',' || c == ';' || c == '"'; }, ' ');
    std::istringstream text(content);
    std::vector<std::string> words(std::istream_iterator<std::string>(text), {});
    if (!words.empty()) return words;
  }
  return {};
}

char letter_of(const std::string& word, const LineReader& lines) {
  const auto letter = static_cast<char>(std::toupper(static_cast<unsigned char>(word[0])));
  if (word.size() > 1 || !(letter == '*' || (letter >= 'A' && letter <= 'Z'))) {
    lines.fail(quote(word) + " is not a letter; a matrix has a line of letters, then a row of scores for each");
  }
  return letter;
}

void require_symmetry(const SubstitutionMatrix& matrix) {
  for (size_t row = 0; row < matrix.letters.size(); ++row) {
    for (size_t column = 0; column < row; ++column) {
      if (matrix.at(row, column) == matrix.at(column, row)) continue;
      throw InputError(matrix.name + ": the matrix is not symmetric: rows " + matrix.letters[row] + " and " +
                       matrix.letters[column] + " disagree");
    }
  }
}

/// Reads NCBI's layout: a line of letters, then a line for each of them.
SubstitutionMatrix parse(LineReader& lines) {
  SubstitutionMatrix matrix{.name = lines.name()};
  for (const std::string& word : next_words(lines)) {
    const char letter = letter_of(word, lines);
    if (matrix.letters.find(letter) != std::string::npos) lines.fail("the letter " + quote(word) + " is repeated");
    matrix.letters += letter;
  }
  const size_t size = matrix.letters.size();
  if (size == 0) throw InputError(matrix.name + ": the matrix is empty");
  matrix.halves.resize(size * size);

  std::string missing = matrix.letters;
  for (auto words = next_words(lines); !words.empty(); words = next_words(lines)) {
    const char letter = letter_of(words[0], lines);
    if (std::erase(missing, letter) == 0) lines.fail("row " + quote(words[0]) + " is repeated, or has no column");
    if (words.size() != size + 1) lines.fail("row " + quote(words[0]) + " needs " + std::to_string(size) + " scores");
    for (size_t column = 0; column < size; ++column) {
      const std::optional<int> halves = parse_halves(words[column + 1]);
      if (!halves) lines.fail(quote(words[column + 1]) + " is not a multiple of 0.5 between -1000 and 1000");
      matrix.halves[matrix.letters.find(letter) * size + column] = *halves;
    }
  }
  if (!missing.empty()) throw InputError(matrix.name + ": the matrix has no row for " + missing[0]);
  require_symmetry(matrix);
  return matrix;
}

}  // namespace

SubstitutionMatrix load_matrix(const std::string& name_or_path) {
  if (std::optional<SubstitutionMatrix> matrix = SubstitutionMatrix::built_in(name_or_path)) return *std::move(matrix);
  if (std::error_code error; !std::filesystem::exists(name_or_path, error)) {
    std::string message = "--matrix " + quote(name_or_path) + " is neither a file nor one of";
    for (const BuiltInMatrix& matrix : built_in_matrices()) (message += ' ') += matrix.name;
    if (name_or_path.find_first_of("/.") != std::string::npos) throw InputError(message);
    throw UsageError(message);
  }
  LineReader lines(open_bytes(name_or_path));
  return parse(lines);
}

}  // namespace pairwave
