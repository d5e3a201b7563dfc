#include "core/system/spool.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace pairwave {
namespace {

/// A TMPDIR that is no folder is returned too, so that the failure to create a file there names it.
std::string temporary_folder() {
  const char* named = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe): no thread sets any.
  if (named != nullptr && *named != '\0') return named;
  std::error_code error;
  const std::string folder = std::filesystem::temp_directory_path(error);
  return error ? "/tmp" : folder;
}

}  // namespace

void Spool::append(std::string_view bytes) {
  constexpr size_t kInMemory = size_t{4} << 20;
  size_ += bytes.size();
  if (size_ <= kInMemory) {
    start_.append(bytes);
    return;
  }
  if (rest_.number() < 0) {
    if (folder_.empty()) folder_ = temporary_folder();
    std::string path = folder_ + "/.pairwave.XXXXXX";
    rest_ = Descriptor(mkostemp(path.data(), O_CLOEXEC), "a temporary file in " + folder_, "create");
    unlink(path.c_str());
  }
  rest_.write(bytes);
}

size_t Spool::read_at(uint64_t offset, char* data, size_t size) const {
  const size_t count = offset < start_.size() ? start_.copy(data, size, offset) : 0;
  if (count == size || offset + count >= size_) return count;
  return count + rest_.read_at(offset + count - start_.size(), data + count, size - count);
}

}  // namespace pairwave
