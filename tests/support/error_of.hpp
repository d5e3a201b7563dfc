#pragma once

#include <string>

namespace pairwave::test {

/// The message of the Error that action() throws.
template <class Error, class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

}  // namespace pairwave::test
