#pragma once

#include <memory>
#include <vector>

#include "core/scoring/alphabet.hpp"
#include "core/scoring/genetic_code.hpp"
#include "core/scoring/matrix.hpp"
#include "core/scoring/significance.hpp"
#include "core/scoring/views.hpp"

namespace pairwave {

/// What the options, or their preset, choose.
Mode mode_of(const ScoringOptions& options);
Mask mask_of(const ScoringOptions& options);
Overhangs query_overhangs(FreeEnds ends);
Overhangs target_overhangs(FreeEnds ends);
/// Whether an alignment may leave out a part of both sequences.
bool is_partial(const ScoringOptions& options);

/// The options with a preset spelled out, and with the defaults that follow from the alphabet and the mode.
ScoringOptions with_defaults(const ScoringOptions& given, AlphabetKind kind);

/// Scoring options in the form that the kernels take.
struct Scoring {
  /// The options must suit the alphabet. If they name a matrix that is not built in, `matrix` is that one.
  Scoring(const ScoringOptions& given, AlphabetKind kind, const SubstitutionMatrix* matrix = nullptr);

  [[nodiscard]] bool both_strands() const { return options.strands == Strands::both; }
  [[nodiscard]] Topology topology() const { return options.topology.value(); }
  /// Whether each reading has a letter for each of its record's.
  [[nodiscard]] bool reads_records_whole() const { return !translated && topology() == Topology::linear; }
  /// That of the records on one side.
  [[nodiscard]] const Alphabet& alphabet_of(Side side) const { return translated == side ? bases : alphabet; }
  /// What letters of one side count as in E-values.
  [[nodiscard]] int counted(Side side, int length) const { return translated == side ? length / 3 : length; }
  [[nodiscard]] Database counted(Side side, Database all) const {
    return {translated == side ? all.letters / 3 : all.letters, all.sequences};
  }

  /// Makes the records of one side DNA, which is read in frames.
  void translate(Side side);
  /// The same scores, for sequences that are readings already.
  [[nodiscard]] Scoring for_readings() const;
  /// Sets the views from the options.
  void choose_views();
  /// The same scores, but a masked letter equals nothing, not even another one.
  [[nodiscard]] Scoring for_masked_letters() const;

  ScoringOptions options;  ///< With their defaults.
  Alphabet alphabet;       ///< Of the readings.
  std::optional<Side> translated;
  Alphabet bases{AlphabetKind::dna};  ///< This and the next are for the translated side.
  std::shared_ptr<const GeneticCode> genetic_code;
  uint8_t copies_of_circle = 2;
  Scheme scheme;
  int unit = 1;  ///< The scheme's scores are this many times the user's: 2 if any has a half.
  Identity identity;
  std::vector<View> views;  ///< Of each pair. Among equal scores, the earlier one wins.
  /// For `min_compared`: the share is that of the longer sequence, not of the bases of the one that has fewer.
  bool compares_whole_sequences = false;
  ScoringSystem system;
  std::optional<Significance> significance;  ///< Only for local scores.
};

}  // namespace pairwave
