#include "plugin/python/native/arrow.hpp"

#include <cerrno>

namespace pairwave::python {
namespace {

// The specification of the interface fixes these three layouts, and asks each project to declare them itself.

struct ArrowSchema {
  const char* format;
  const char* name;
  const char* metadata;
  int64_t flags;
  int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  int64_t length;
  int64_t null_count;
  int64_t offset;
  int64_t n_buffers;
  int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};

struct ArrowArrayStream {
  int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
  int (*get_next)(ArrowArrayStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowArrayStream*);
  void (*release)(ArrowArrayStream*);
  void* private_data;
};

/// A table, and what Arrow needs beside its columns.
struct Loan {
  std::shared_ptr<const Table> table;
  std::vector<const char*> formats;
  std::vector<std::vector<uint8_t>> validities;  ///< By column: a bit for each row that has a value, unless all have.
};

/// What one of the structures above points to. A borrower may take a child away, and release it later by itself.
template <class Node>
struct Owned {
  explicit Owned(std::shared_ptr<const Loan> given) : loan(std::move(given)) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    for (Node& child : children) {
      if (child.release != nullptr) child.release(&child);
    }
  }

  std::shared_ptr<const Loan> loan;
  std::vector<Node> children;
  std::vector<Node*> pointers;
  std::vector<const void*> buffers;
};

template <class Node>
void release(Node* node) {
  delete static_cast<Owned<Node>*>(node->private_data);
  node->release = nullptr;
}

/// Gives a schema or an array its children and its owner.
template <class Node>
Node adopted(Node node, std::unique_ptr<Owned<Node>> owned) {
  for (Node& child : owned->children) owned->pointers.push_back(&child);
  node.n_children = std::ssize(owned->children);
  node.children = owned->pointers.data();
  node.release = release<Node>;
  node.private_data = owned.release();
  return node;
}

ArrowSchema schema_of(const std::shared_ptr<const Loan>& loan) {
  constexpr int64_t kNullable = 2;
  auto owned = std::make_unique<Owned<ArrowSchema>>(loan);
  for (size_t k = 0; k < loan->formats.size(); ++k) {
    const ArrowSchema field = {
        .format = loan->formats[k], .name = loan->table->columns[k].name.c_str(), .flags = kNullable};
    owned->children.push_back(adopted(field, std::make_unique<Owned<ArrowSchema>>(loan)));
  }
  return adopted<ArrowSchema>({.format = "+s", .name = ""}, std::move(owned));
}

ArrowArray array_of(std::unique_ptr<Owned<ArrowArray>> owned, size_t nulls) {
  const ArrowArray array = {.length = static_cast<int64_t>(owned->loan->table->rows),
                            .null_count = static_cast<int64_t>(nulls),
                            .n_buffers = std::ssize(owned->buffers),
                            .buffers = owned->buffers.data()};
  return adopted(array, std::move(owned));
}

ArrowArray batch_of(const std::shared_ptr<const Loan>& loan) {
  const Table& table = *loan->table;
  auto batch = std::make_unique<Owned<ArrowArray>>(loan);
  batch->buffers = {nullptr};
  for (size_t k = 0; k < table.shown; ++k) {
    const Table::Series& series = table.columns[k];
    const size_t nulls = series.missing.size();
    auto owned = std::make_unique<Owned<ArrowArray>>(loan);
    owned->buffers = {nulls > 0 ? loan->validities[k].data() : nullptr};
    if (series.values.type == Array::Type::uint8) owned->buffers.push_back(series.ends.bytes.data());
    owned->buffers.push_back(series.values.data());
    batch->children.push_back(array_of(std::move(owned), nulls));
  }
  return array_of(std::move(batch), 0);
}

/// A file may hold names in any encoding, and Arrow's strings must be UTF-8. Others go as binary values.
const char* format_of(const Table::Series& series) {
  const Array& values = series.values;
  if (values.type != Array::Type::uint8) return values.type == Array::Type::int64 ? "l" : "g";
  const std::string_view bytes(static_cast<const char*>(values.data()), values.bytes.size());
  const nanobind::object text = nanobind::steal(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "strict"));
  PyErr_Clear();
  // The whole may be UTF-8 although a value ends in the middle of a character.
  const std::span ends(static_cast<const int64_t*>(series.ends.data()), series.ends.bytes.size() / sizeof(int64_t));
  const auto splits_character = [&](size_t end) { return end < bytes.size() && (bytes[end] & 0xc0) == 0x80; };
  return text.is_valid() && std::ranges::none_of(ends, splits_character) ? "U" : "Z";
}

/// The stream has a single batch.
struct Reader {
  std::shared_ptr<const Loan> loan;
  bool ended = false;

  static Reader& of(ArrowArrayStream* stream) { return *static_cast<Reader*>(stream->private_data); }
};

template <class Step>
int status_of(Step step) noexcept {
  try {
    step();
    return 0;
  } catch (...) {
    return ENOMEM;
  }
}

constexpr ArrowArrayStream kStream = {
    .get_schema = [](ArrowArrayStream* stream,
                     ArrowSchema* out) { return status_of([&] { *out = schema_of(Reader::of(stream).loan); }); },
    .get_next =
        [](ArrowArrayStream* stream, ArrowArray* out) {
          Reader& reader = Reader::of(stream);
          return status_of([&] { *out = std::exchange(reader.ended, true) ? ArrowArray() : batch_of(reader.loan); });
        },
    .get_last_error = [](ArrowArrayStream* /*stream*/) { return "out of memory"; },
    .release =
        [](ArrowArrayStream* stream) {
          delete &Reader::of(stream);
          stream->release = nullptr;
        },
};

}  // namespace

nanobind::capsule arrow_stream(const std::shared_ptr<const Table>& table) {
  const auto loan = std::make_shared<Loan>(Loan{table});
  for (const Table::Series& series : std::span(table->columns).first(table->shown)) {
    loan->formats.push_back(format_of(series));
    auto& validity = loan->validities.emplace_back(series.missing.empty() ? 0 : table->rows / 8 + 1, UINT8_MAX);
    for (const size_t row : series.missing) validity[row / 8] ^= 1U << row % 8;
  }

  auto stream = std::make_unique<ArrowArrayStream>(kStream);
  stream->private_data = new Reader{loan};
  return {stream.release(), "arrow_array_stream", [](void* pointer) noexcept {
            const std::unique_ptr<ArrowArrayStream> left(static_cast<ArrowArrayStream*>(pointer));
            if (left->release != nullptr) left->release(left.get());
          }};
}

}  // namespace pairwave::python
