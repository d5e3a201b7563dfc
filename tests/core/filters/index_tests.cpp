// Each index on its own, with targets that have just as many edits as it is asked for, and one more.
#include "core/filters/index.hpp"

#include <gtest/gtest.h>

#include "tests/support/random_records.hpp"

namespace pairwave::test {
namespace {

struct Listing {
  std::vector<Candidate> candidates;
  Reach reach;
};

Listing look_up(const IndexType& type, const Records& targets, const Letters& query, Reach wanted,
                size_t enough = SIZE_MAX) {
  size_t keys = 0;
  for (const int length : targets.sequences.lengths()) keys += type.keys_of_target(length);
  const auto index = type.build(targets.sequences, {0, targets.size()}, keys, on_this_thread);
  Index::Workspace workspace;
  Listing listing;
  const Index::Query asked = {query, 0, wanted, enough, SIZE_MAX};
  index->find({&asked, 1}, workspace, listing.candidates, [&](Reach reach) { listing.reach = reach; });
  return listing;
}

void expect_no_loss(const IndexType& type, const Scheme& scheme, int length, int edits, int flanks = 0) {
  Random random(length + edits);
  int at_the_edge = 0;
  for (int round = 0; round < 20; ++round) {
    const Letters query = random.letters(length + round % 8);
    std::vector<Letters> targets = {random.letters(length)};
    for (int k = 0; k < 40; ++k) targets.push_back(random.planted(random.edited(query, edits + k % 2), flanks));
    const auto [candidates, reach] = look_up(type, records_with(targets), query, {edits});
    ASSERT_EQ(reach.edits, edits);
    EXPECT_EQ(std::ranges::count(candidates, 0U, &Candidate::target), 0) << "an unrelated target is listed";
    for (uint32_t target = 0; target < targets.size(); ++target) {
      const int distance = -aligned(scheme, query, targets[target]).score;
      if (distance > edits) continue;
      const auto listed = std::ranges::find(candidates, target, &Candidate::target);
      ASSERT_NE(listed, candidates.end());
      EXPECT_LE(listed->edits, distance);
      at_the_edge += listed->edits == edits ? 1 : 0;
    }
  }
  EXPECT_GT(at_the_edge, 20);
}

TEST(Indexes, DeletionsLoseNothing) {
  const Scoring edit({.mode = Mode::edit}, AlphabetKind::dna);
  for (int edits = 0; edits <= kMaxDeletions; ++edits)
    expect_no_loss(deletion_index(edit.scheme, edits, false), edit.scheme, 24, edits);
}

TEST(Indexes, FlanksLoseNothing) {
  const Scoring edit({.mode = Mode::edit}, AlphabetKind::dna);
  for (const int length : {30, 100}) expect_no_loss(flank_index(), edit.scheme, length, 1);
}

TEST(Indexes, PiecesLoseNothing) {
  const Scoring inside({.mode = Mode::edit, .free_ends = FreeEnds::target}, AlphabetKind::dna);
  for (const int edits : {1, 4, 7}) expect_no_loss(piece_index(inside.scheme, 12), inside.scheme, 120, edits, 100);
}

TEST(Indexes, AWildcardInATargetMatchesAPiece) {
  const Scoring iupac({.mode = Mode::edit, .ambiguous = Ambiguous::iupac}, AlphabetKind::dna);
  const Letters query = Random(1).letters(60);
  Letters target = query;
  for (size_t k = 5; k < target.size(); k += 12) target[k] = iupac.alphabet.unknown();
  for (const IndexType& type : {piece_index(iupac.scheme, 12), deletion_index(iupac.scheme, 0, false)})
    EXPECT_EQ(look_up(type, records_with({target}), query, {0}).candidates.size(), 1);
}

TEST(Indexes, AShortlistIsTheStartOfTheWholeList) {
  const Scoring edit({.mode = Mode::edit}, AlphabetKind::dna);
  Random random(1);
  const Letters query = random.letters(120);
  std::vector<Letters> targets(500);
  for (Letters& target : targets) target = random.edited(query, random.below(6));
  const auto sorted = [&](Reach wanted, size_t enough) {
    Listing listing = look_up(piece_index(edit.scheme, 10), records_with(targets), query, wanted, enough);
    std::ranges::sort(listing.candidates, std::less());
    return listing;
  };
  const std::vector<Candidate> all = sorted({9}, SIZE_MAX).candidates;
  for (const size_t enough : {1, 50, 200}) {
    const auto [candidates, reach] = sorted({9}, enough);
    EXPECT_EQ(candidates, std::vector(all.begin(), all.begin() + enough));
    EXPECT_FALSE(all[enough] < reach.first_beyond());
    EXPECT_EQ(sorted(reach, SIZE_MAX).candidates, candidates);
  }
}

}  // namespace
}  // namespace pairwave::test
