// Runs a test on every backend with every set of rules.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "tests/kernels/contenders.hpp"
#include "tests/kernels/rules.hpp"
#include "tests/kernels/workloads.hpp"

namespace pairwave::test {

inline constexpr uint32_t kAll = kFamilyMembers;

struct Case {
  Contender contender;
  const oracle::Rules* rules;

  [[nodiscard]] std::string name() const { return contender.name + "_" + rules->name; }
  friend std::ostream& operator<<(std::ostream& stream, const Case& self) { return stream << self.name(); }
};

inline std::vector<Case> cases(const std::function<bool(const Case&)>& wanted) {
  std::vector<Case> list;
  for (const Contender& contender : all_contenders()) {
    for (const oracle::Rules& rules : all_rules()) list.push_back({contender, &rules});
  }
  std::erase_if(list, std::not_fn(wanted));
  return list;
}

inline std::string name_of_case(const testing::TestParamInfo<Case>& info) { return info.param.name(); }

class EveryBackend : public testing::TestWithParam<Case> {
 protected:
  static void TearDownTestSuite() { close_devices(); }

  static const oracle::Rules& rules() { return *GetParam().rules; }
  static std::unique_ptr<Backend> start(const Resources& resources = {}) {
    return make_backend(GetParam().contender, scheme_of(rules()), resources);
  }
};

inline Scheme scheme_named(const std::string& name) {
  return scheme_of(*std::ranges::find(all_rules(), name, &oracle::Rules::name));
}

/// A set of random sequences over four symbols, whose scores nobody needs to know.
inline SequenceSet random_set(uint32_t count, int length, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::vector<uint8_t> symbols(length);
  SequenceSet set;
  while (set.size() < count) {
    std::ranges::generate(symbols, [&] { return static_cast<uint8_t>(random() % 4); });
    set.add(symbols, length);
  }
  return set;
}

}  // namespace pairwave::test
