#pragma once

#include "core/input/field_reader.hpp"
#include "core/input/parser.hpp"
#include "core/scoring/alphabet.hpp"

namespace pairwave {

inline constexpr int64_t kMaxResidues = 1'000'000'000;

/// Where a record is, as the start of a message.
std::string place_of_record(const std::string& origin, uint64_t line, std::string_view name);
/// Throws the InputError for a record that has more than `limit` residues.
[[noreturn]] void refuse_length(const std::string& place, int64_t limit);

/// Turns the text of records into symbols, and adds them to Records.
class Encoder final : public RecordSink {
 public:
  struct Options {
    bool qualities = false;
    bool headers = false;
    bool tags = false;
    bool full_names = false;
    bool lowercase = false;  ///< Sets Records::lowercase.
    bool keep_gaps = false;  ///< They are read as unknown letters, as they always are in reads.
    bool uracil = false;     ///< Sets Records::is_rna.
    bool patterns = false;   ///< A '-' in a table's cell is an error, because it may start a label such as -MGB.
    int genetic_code = 0;    ///< Only the readings depend on this and the next.
    int copies_of_circle = 0;
    std::vector<FieldName> fields;
    std::optional<HeaderPattern> header_pattern;
    bool skip_invalid = false;  ///< A record with a bad letter is noted in Records::invalid, and is no error.
    /// Gets the warning about each record from which gaps are dropped.
    Warn warn_of_gaps = [](const std::string& /*message*/) {};
    /// Is called when a record passes `large` residues. It may look ahead in the file, and throw.
    std::function<void()> on_large = [] {};
    int64_t large = int64_t{32} << 20;
    int64_t max_residues = kMaxResidues;
  };

  /// `records` has its origin. Only for tokens does the alphabet change: it learns the new ones.
  Encoder(Alphabet& alphabet, const Options& options, Records& records)
      : alphabet_(alphabet), options_(options), records_(records), next_limit_(options.large) {}

  void begin(const Start& start) override;
  void add_sequence(std::string_view piece) override;
  bool add_symbols(std::span<const uint8_t> symbols) override;
  void add_text(std::string_view text) override;
  void add_token(std::string_view token) override;
  void end_line() override;
  void add_qualities(std::string_view piece) override;
  void add_tags(std::string_view piece) override;
  void end(bool reversed) override;

 private:
  /// What only untidy records have.
  struct Oddities {
    char last_digit = 0;
    bool gaps = false;
    bool stops = false;
    bool half_a_space = false;  ///< The last piece ended with the first byte of a no-break space.
    /// The first fault waits for the record's end, because the parser may find the real cause, such as a missing line.
    std::string fault;
  };

  /// A position number is a word of its own. Digits beside letters are something else, such as colour space.
  enum class Last : uint8_t { other, letter, digit };

  void add_header(const Start& start);
  bool add_tidy(std::string_view piece);
  void add_untidy(std::string_view piece);
  void add_tokens(std::string_view piece);
  void check_length();
  void finish_untidy();
  void reverse_complement();
  void note_uracil(std::string_view piece);
  void note_lowercase();
  void close_lowercase(bool reversed);
  void note_fault(std::string_view rest);
  void note_digit(char digit);
  [[nodiscard]] std::string place() const;

  Alphabet& alphabet_;
  const Options& options_;
  Records& records_;
  uint64_t line_ = 0;
  Kind kind_ = Kind::text;
  bool has_t_ = false;
  bool has_u_ = false;
  Last last_ = Last::other;  ///< The line's last character.
  size_t text_bytes_ = 0;    ///< Of what is kept of the header.
  size_t length_ = 0;
  int64_t next_limit_;
  std::optional<Oddities> oddities_;
  std::vector<Span> lowercase_;
  std::string token_;
  bool reads_fields_ = !options_.fields.empty() || options_.header_pattern;
  FieldReader fields_{options_.fields, options_.header_pattern};
};

}  // namespace pairwave
