// Python's sequences, as inputs of a job.
#pragma once

#include <nanobind/nanobind.h>

#include "core/input/encodings.hpp"
#include "core/input/texts.hpp"

namespace pairwave::python {

namespace nb = nanobind;

/// The texts point into Python's objects, which cannot change, and which `owner` keeps alive.
struct Collection {
  std::shared_ptr<const Texts> texts;
  nb::object owner;
};

/// The UTF-8 of a str, or the content of a bytes object. Nothing for any other object.
std::optional<std::string_view> view_of(nb::handle object);

/// Each tuple holds str or bytes. `names` and `headers` may be empty. Nothing if a sequence has another type.
std::optional<Collection> collect_strings(const nb::tuple& sequences, const nb::tuple& names, const nb::tuple& headers);

/// `numbers` has a uint32 for each token of all sequences, which is its place in `words`. `ends` has a uint64 for each
/// sequence.
Collection collect_tokens(const nb::tuple& words, const nb::bytes& numbers, const nb::bytes& ends,
                          const nb::tuple& names);

/// `places` has a uint64 for each sequence, which is its row. `columns` has a tuple for each title, which is empty if
/// no job will read it.
Collection collect_rows(const nb::tuple& sequences, const nb::tuple& names, const nb::bytes& places,
                        const nb::tuple& titles, const nb::tuple& columns);

/// The same sequences, for many jobs.
Collection kept(const Collection& collection);

}  // namespace pairwave::python
