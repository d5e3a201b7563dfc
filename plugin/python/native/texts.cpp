#include "plugin/python/native/texts.hpp"

#include <charconv>

#include "kernels/support/prefetch.hpp"

namespace pairwave::python {
namespace {

using Views = Buffer<std::string_view>;

/// Python's objects lie anywhere in memory, so each is fetched so many steps before it is read.
constexpr size_t kAhead = 12;

std::optional<Views> views_of(const nb::tuple& objects) {
  Views views(objects.size());
  const auto item = [&](size_t k) { return PyTuple_GetItem(objects.ptr(), static_cast<Py_ssize_t>(k)); };
  for (size_t k = 0; k < views.size(); ++k) {
    if (k + kAhead < views.size()) prefetch(item(k + kAhead));
    const std::optional<std::string_view> view = view_of(item(k));
    if (!view) return std::nullopt;
    views[k] = *view;
  }
  return views;
}

/// Records that may have names and headers.
class Labelled : public Texts {
 public:
  Labelled(const nb::tuple& names, const nb::tuple& headers)
      : names_(views_of(names).value()), headers_(views_of(headers).value()) {}

  [[nodiscard]] bool has_names() const final { return !names_.empty(); }

  void read(size_t index, RecordSink& sink) const final {
    std::array<char, std::numeric_limits<size_t>::digits10 + 1> digits;
    const std::string_view name =
        has_names() ? names_[index]
                    : std::string_view(digits.data(), std::to_chars(digits.begin(), digits.end(), index).ptr);
    sink.begin({name, headers_.empty() ? "" : headers_[index]});
    add_sequence(index, sink);
    sink.end(false);
  }

 private:
  virtual void add_sequence(size_t index, RecordSink& sink) const = 0;

  Views names_;
  Views headers_;
};

class Strings final : public Labelled {
 public:
  Strings(Views sequences, const nb::tuple& names, const nb::tuple& headers)
      : Labelled(names, headers), sequences_(std::move(sequences)) {}

  [[nodiscard]] size_t size() const override { return sequences_.size(); }

 private:
  void add_sequence(size_t index, RecordSink& sink) const override {
    constexpr size_t kCacheLine = 64;
    const std::string_view later = sequences_[std::min(index + kAhead, size() - 1)].substr(0, 4 * kCacheLine);
    for (size_t at = 0; at < later.size(); at += kCacheLine) prefetch(&later[at]);
    sink.add_text(sequences_[index]);
  }

  Views sequences_;
};

template <class Number>
std::span<const Number> numbers_in(const nb::bytes& bytes) {
  return {static_cast<const Number*>(bytes.data()), bytes.size() / sizeof(Number)};
}

class Tokens final : public Labelled {
 public:
  Tokens(const nb::tuple& words, const nb::bytes& numbers, const nb::bytes& ends, const nb::tuple& names)
      : Labelled(names, {}),
        words_(views_of(words).value()),
        numbers_(numbers_in<uint32_t>(numbers)),
        ends_(numbers_in<uint64_t>(ends)) {}

  [[nodiscard]] size_t size() const override { return ends_.size(); }

 private:
  void add_sequence(size_t index, RecordSink& sink) const override {
    for (size_t k = index > 0 ? ends_[index - 1] : 0; k < ends_[index]; ++k) sink.add_token(words_[numbers_[k]]);
  }

  Views words_;
  std::span<const uint32_t> numbers_;
  std::span<const uint64_t> ends_;
};

/// The rows of a data frame that have a sequence.
class Rows final : public Texts {
 public:
  Rows(const nb::tuple& sequences, const nb::tuple& names, const nb::bytes& places, const nb::tuple& titles,
       const nb::tuple& columns)
      : sequences_(views_of(sequences).value()),
        names_(views_of(names).value()),
        places_(numbers_in<uint64_t>(places)) {
    const Views views = views_of(titles).value();
    titles_.assign(views.begin(), views.end());
    for (const nb::handle column : columns) columns_.push_back(views_of(nb::borrow<nb::tuple>(column)).value());
  }

  [[nodiscard]] size_t size() const override { return sequences_.size(); }
  [[nodiscard]] bool has_names() const override { return !names_.empty(); }

  void read(size_t index, RecordSink& sink) const override {
    const std::string header = has_names() ? std::string(names_[index]) : std::to_string(places_[index]);
    std::vector<std::string> cells;
    cells.reserve(columns_.size());
    for (const Views& column : columns_) cells.emplace_back(column.empty() ? "" : column[index]);
    read_text(
        {.name = as_one_word(header), .header = header, .place = places_[index], .columns = titles_, .cells = cells},
        sequences_[index], sink);
  }

 private:
  Views sequences_;
  Views names_;
  std::span<const uint64_t> places_;
  std::vector<std::string> titles_;
  std::vector<Views> columns_;
};

}  // namespace

std::optional<std::string_view> view_of(nb::handle object) {
  Py_ssize_t size = 0;
  if (nb::isinstance<nb::str>(object)) {
    if (const char* text = PyUnicode_AsUTF8AndSize(object.ptr(), &size)) return std::string_view(text, size);
    PyErr_Clear();  // It has a lone surrogate.
  } else if (nb::isinstance<nb::bytes>(object)) {
    const auto bytes = nb::borrow<nb::bytes>(object);
    return std::string_view(bytes.c_str(), bytes.size());
  }
  return std::nullopt;
}

std::optional<Collection> collect_strings(const nb::tuple& sequences, const nb::tuple& names,
                                          const nb::tuple& headers) {
  std::optional<Views> views = views_of(sequences);
  if (!views) return std::nullopt;
  return Collection{std::make_shared<Strings>(std::move(*views), names, headers),
                    nb::make_tuple(sequences, names, headers)};
}

Collection collect_tokens(const nb::tuple& words, const nb::bytes& numbers, const nb::bytes& ends,
                          const nb::tuple& names) {
  return {std::make_shared<Tokens>(words, numbers, ends, names), nb::make_tuple(words, numbers, ends, names)};
}

Collection collect_rows(const nb::tuple& sequences, const nb::tuple& names, const nb::bytes& places,
                        const nb::tuple& titles, const nb::tuple& columns) {
  return {std::make_shared<Rows>(sequences, names, places, titles, columns),
          nb::make_tuple(sequences, names, places, titles, columns)};
}

Collection kept(const Collection& collection) {
  return {std::make_shared<KeptTexts>(collection.texts), collection.owner};
}

}  // namespace pairwave::python
