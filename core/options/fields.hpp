// Ties an option to a member of a Job.
#pragma once

#include <bit>
#include <numeric>

#include "core/options/options.hpp"
#include "core/options/values.hpp"

namespace pairwave {

/// Equal values get equal text, however they were typed.
template <class Value>
std::string spelled(const Value& value) {
  if constexpr (std::is_same_v<Value, std::string>) {
    return value;
  } else if constexpr (std::is_same_v<Value, Fraction>) {
    const int64_t common = std::max<int64_t>(1, std::gcd(value.top, value.bottom));
    return std::to_string(value.top / common) + '/' + std::to_string(value.bottom / common);
  } else if constexpr (std::is_same_v<Value, Region>) {
    return spelled(value.start.value_or(0)) + ':' + (value.end ? spelled(*value.end) : "");
  } else if constexpr (std::is_enum_v<Value>) {
    return name_of(value);
  } else if constexpr (std::is_floating_point_v<Value>) {
    return std::to_string(std::bit_cast<uint64_t>(value));
  } else if constexpr (std::is_integral_v<Value>) {
    return std::to_string(value);
  } else {
    std::string text;
    for (const auto& item : value) text += spelled(item) + ',';
    return text;
  }
}

template <class Value>
std::optional<std::string> spelled_if_given(const Value& value, const Value& by_default) {
  return value == by_default ? std::nullopt : std::optional(spelled(value));
}

template <class Value>
std::optional<std::string> spelled_if_given(const std::optional<Value>& value, const std::optional<Value>& /*none*/) {
  return value ? std::optional(spelled(*value)) : std::nullopt;
}

/// A member of one of the job's groups of options, which gets parse(text).
template <class Group, class Member, class Parse>
Field field(Group Job::*group, Member Group::*member, Parse parse) {
  return {[=](Job& job, const std::string& text) { job.*group.*member = parse(text); },
          [=](const Job& job) { return spelled_if_given(job.*group.*member, Group().*member); }};
}

/// A member that the option turns from its default to the opposite.
template <class Group>
Field toggle(Group Job::*group, bool Group::*member) {
  return field(group, member, [=](const std::string& /*text*/) { return !(Group().*member); });
}

}  // namespace pairwave
