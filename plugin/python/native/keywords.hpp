// The command's options, as the keywords of Python's functions.
#pragma once

#include <map>

#include "core/options/options.hpp"

namespace pairwave::python {

struct Keyword {
  std::string name;
  const Option* option;
  std::vector<std::string> functions;  ///< Those that it makes sense for.
};

/// Every option, except those that only a command line needs.
const std::vector<Keyword>& keywords();

/// A message in Python's terms, and the keywords that it names.
struct Message {
  /// Turns "`--max-distance 1` needs `-m edit`" into "max_distance=1 needs mode='edit'".
  explicit Message(std::string_view marked);

  std::string text;
  std::vector<std::string> keywords;
};

/// A job without inputs. Each value is spelled as on a command line, and that of a switch is ignored.
Job job_of(const std::string& command, const std::map<std::string, std::string>& values);

}  // namespace pairwave::python
