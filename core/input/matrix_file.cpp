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

/// A spreadsheet's error, such as #N/A, is a bad cell and no comment.
std::string_view without_comment(std::string_view line) {
  const size_t at = line.find('#');
  const std::string_view rest = line.substr(std::min(at, line.size()));
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t,;"));
  const bool is_error =
      !trimmed(line).starts_with('#') && (word == "#N/A" || word.ends_with('!') || word.ends_with('?'));
  return is_error ? line : line.substr(0, at);
}

/// The words of the next line that has any, and is no comment. A spreadsheet's empty cell is an empty word.
std::vector<std::string> next_words(LineReader& lines) {
  for (std::string_view line; lines.next_whole(line, "line");) {
    if (line.starts_with("sep=")) continue;
    std::string content(without_comment(line));
    normalise_numbers(content);
    std::erase(content, '"');  // R and pandas add quotes.
    std::vector<std::string> words;
    std::istringstream cells(content);
    for (std::string cell; std::getline(cells, cell, content.find(';') != std::string::npos ? ';' : ',');) {
      std::istringstream text(cell);
      if (!words.empty() && trimmed(cell).empty()) words.emplace_back();
      words.insert(words.end(), std::istream_iterator<std::string>(text), {});
    }
    while (!words.empty() && words.back().empty()) words.pop_back();
    if (!words.empty()) return words;
  }
  return {};
}

char letter_of(const std::string& word, const LineReader& lines) {
  const auto letter = static_cast<char>(std::toupper(static_cast<unsigned char>(word[0])));
  if (word.size() != 1 || !(letter == '*' || (letter >= 'A' && letter <= 'Z'))) {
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
    for (size_t column = 0; column < std::min(size, words.size() - 1); ++column) {
      const std::optional<int> halves = parse_halves(words[column + 1]);
      if (!halves) {
        lines.fail("the cell in row " + std::string(1, letter) + " and column " + matrix.letters[column] + " is " +
                   (words[column + 1].empty() ? "empty" : quote(words[column + 1])) +
                   ", not a multiple of 0.5 between -1000 and 1000");
      }
      matrix.halves[matrix.letters.find(letter) * size + column] = *halves;
    }
    if (words.size() != size + 1) {
      lines.fail("row " + quote(words[0]) + " needs " + std::to_string(size) + " scores, and has " +
                 std::to_string(words.size() - 1));
    }
  }
  if (!missing.empty()) throw InputError(matrix.name + ": the matrix has no row for " + missing[0]);
  require_symmetry(matrix);
  return matrix;
}

/// E-values are known by a matrix's name, and depend only on the scores of the usual amino acids.
SubstitutionMatrix named_if_known(SubstitutionMatrix matrix) {
  const auto usual_scores = [](const SubstitutionMatrix& of) {
    constexpr std::string_view kUsual = "ACDEFGHIKLMNPQRSTVWY";
    std::vector<int> scores;
    for (const char row : kUsual) {
      for (const char column : kUsual) {
        const auto [i, j] = std::pair(of.letters.find(row), of.letters.find(column));
        if (std::max(i, j) == std::string::npos) return std::vector<int>();
        scores.push_back(of.at(i, j));
      }
    }
    return scores;
  };
  const std::vector<int> scores = usual_scores(matrix);
  for (const BuiltInMatrix& known : built_in_matrices()) {
    if (!scores.empty() && scores == usual_scores(load_matrix(std::string(known.name)))) matrix.name = known.name;
  }
  return matrix;
}

}  // namespace

SubstitutionMatrix load_matrix(const std::string& name_or_path) {
  if (std::optional<SubstitutionMatrix> matrix = SubstitutionMatrix::built_in(name_or_path)) return *std::move(matrix);
  if (name_or_path.find('\n') != std::string::npos) {
    LineReader lines(bytes_of("the given matrix", name_or_path));
    return named_if_known(parse(lines));
  }
  if (std::error_code error; !std::filesystem::exists(system_path(name_or_path), error)) {
    std::string message = "`--matrix` " + quote(name_or_path) + " is neither a file nor one of";
    for (const BuiltInMatrix& matrix : built_in_matrices()) (message += ' ') += matrix.name;
    if (name_or_path.find_first_of("/.") != std::string::npos) throw InputError(message);
    throw UsageError(message);
  }
  LineReader lines(open_bytes(name_or_path));
  return parse(lines);
}

}  // namespace pairwave
