#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "plugin/python/native/arrow.hpp"
#include "plugin/python/native/bindings.hpp"

namespace pairwave::python {
namespace {

namespace nb = nanobind;

/// Python's share of a table. Arrow's borrowers have their own, which they can drop without the GIL.
struct SharedTable {
  std::shared_ptr<Table> table;
};

/// A NumPy array that reads the numbers in place, and keeps them alive.
template <class... Access>
nb::object view(const std::shared_ptr<Array>& array) {
  const std::array types = {nb::dtype<uint8_t>(), nb::dtype<int32_t>(), nb::dtype<int64_t>(), nb::dtype<double>()};
  const auto type = types.at(static_cast<size_t>(array->type));
  const std::vector shape = array->shape.empty() ? std::vector{array->bytes.size() * 8 / type.bits} : array->shape;
  const nb::capsule owner(new std::shared_ptr(array),
                          [](void* share) noexcept { delete static_cast<std::shared_ptr<Array>*>(share); });
  return nb::cast(nb::ndarray<nb::numpy, Access...>(const_cast<void*>(array->data()), shape.size(), shape.data(), owner,
                                                    nullptr, type));
}

nb::list texts_in(Table::Series& series, size_t first, size_t last) {
  const std::span<int64_t> ends = series.ends.numbers<int64_t>();
  const auto* bytes = static_cast<const char*>(series.values.data());
  nb::list texts;
  for (size_t row = first; row < std::min(last, ends.size() - 1); ++row) {
    texts.append(to_python(std::string_view(bytes + ends[row], bytes + ends[row + 1])));
  }
  return texts;
}

// For pickle.
using SavedArray = std::tuple<uint8_t, nb::bytes>;
using SavedSeries = std::tuple<std::string, SavedArray, SavedArray, std::vector<size_t>>;
using SavedTable = std::tuple<std::vector<SavedSeries>, size_t, size_t, std::array<uint64_t, 2>>;

SavedArray save(const Array& array) {
  return {static_cast<uint8_t>(array.type), nb::bytes(array.data(), array.bytes.size())};
}

SavedTable save_table(const SharedTable& self) {
  const Table& table = *self.table;
  std::vector<SavedSeries> columns;
  columns.reserve(table.columns.size());
  for (const Table::Series& series : table.columns) {
    columns.emplace_back(series.name, save(series.values), save(series.ends), series.missing);
  }
  return {columns, table.shown, table.rows, table.shape};
}

Array restore(const SavedArray& saved) {
  const auto& [type, bytes] = saved;
  const auto* start = static_cast<const std::byte*>(bytes.data());
  return {static_cast<Array::Type>(type), {start, start + bytes.size()}};
}

void restore_table(SharedTable& self, const SavedTable& saved) {
  const auto& [columns, shown, rows, shape] = saved;
  const auto table = std::make_shared<Table>(Table{{}, shown, rows, shape});
  for (const auto& [name, values, ends, missing] : columns) {
    table->columns.push_back({name, restore(values), restore(ends), missing});
  }
  new (&self) SharedTable{table};
}

void bind_table(nb::module_& module) {
  nb::class_<SharedTable>(module, "Table")
      .def_prop_ro("rows", [](const SharedTable& self) { return self.table->rows; })
      .def_prop_ro("shown", [](const SharedTable& self) { return self.table->shown; })
      .def_prop_ro("shape", [](const SharedTable& self) { return self.table->shape; })
      .def_prop_ro("names",
                   [](const SharedTable& self) {
                     std::vector<std::string> names(self.table->columns.size());
                     std::ranges::transform(self.table->columns, names.begin(), &Table::Series::name);
                     return names;
                   })
      .def("missing", [](const SharedTable& self, size_t column) { return self.table->columns.at(column).missing; })
      .def("numbers",
           [](const SharedTable& self, size_t column) -> nb::object {
             Array& values = self.table->columns.at(column).values;
             return values.type == Array::Type::uint8 ? nb::none() : view<nb::ro>({self.table, &values});
           })
      .def("texts", [](const SharedTable& self, size_t column, size_t first,
                       size_t last) { return texts_in(self.table->columns.at(column), first, last); })
      .def("arrow_stream", [](const SharedTable& self) -> nb::object { return arrow_stream(self.table); })
      .def("__getstate__", save_table)
      .def("__setstate__", restore_table);
}

nb::object value_of(const Row& row, std::string_view name) {
  const Row::Value value = row.value(name);
  if (const auto* text = std::get_if<std::string>(&value)) return to_python(*text);
  return std::holds_alternative<double>(value) ? nb::cast(std::get<double>(value)) : nb::cast(std::get<int64_t>(value));
}

}  // namespace

nb::object to_python(const std::shared_ptr<Table>& table) { return nb::cast(SharedTable{table}); }
nb::object to_python(const std::shared_ptr<Array>& matrix) { return view(matrix); }

nb::str to_python(std::string_view text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

void bind_results(nb::module_& module) {
  bind_table(module);
  nb::class_<Row>(module, "Row").def("value", value_of).def("pretty", [](const Row& row) {
    return to_python(row.pretty());
  });
}

}  // namespace pairwave::python
