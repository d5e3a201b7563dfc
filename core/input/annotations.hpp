// What amplicon tools note in a FASTA header, as in ">read7;sample=gut;size=120;".
#pragma once

#include <optional>
#include <string>

#include "core/input/characters.hpp"

namespace pairwave {

/// Calls use(key, value) for each annotation. One starts the header or follows a ';', and its value ends at the next
/// ';' or blank.
template <class Use>
void for_each_annotation(std::string_view header, Use use) {
  for (size_t equals = header.find('='); equals != header.npos; equals = header.find('=')) {
    const std::string_view key = header.substr(0, equals);
    header.remove_prefix(equals + 1);
    use(trimmed(key.substr(key.rfind(';') + 1)), header.substr(0, header.find_first_of("; ")));
    header.remove_prefix(std::min(header.find(';'), header.size()));
  }
}

/// The first value of each. `;barcodelabel=` is USEARCH's older name for `;sample=`.
struct Annotations {
  explicit Annotations(std::string_view header);

  std::optional<std::string_view> size;
  std::optional<std::string_view> sample;
};

/// The name's first piece between semicolons that is not a size or a sample. It is empty if there is none.
std::string_view id_in(std::string_view name);

/// The name without any size, and without a final semicolon.
std::string without_size(std::string_view name);

}  // namespace pairwave
