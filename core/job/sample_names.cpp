#include "core/job/sample_names.hpp"

#include <sys/stat.h>

#include <filesystem>
#include <map>
#include <set>

#include "core/system/messages.hpp"

namespace pairwave {
namespace {

namespace fs = std::filesystem;

struct Naming {
  explicit Naming(const std::string& path) : folder(fs::path(path).lexically_normal().parent_path()) {
    fs::path file = path == "-" ? "stdin" : fs::path(path).filename();
    std::string extension = file.extension();
    for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    constexpr std::array kCompressed = {".gz", ".bgz", ".bz2", ".xz", ".zst"};
    if (std::ranges::count(kCompressed, extension) > 0) file = file.stem();
    name = file.stem();
  }

  bool add_folder() {
    if (!folder.has_filename() || folder.filename() == "..") return false;
    name = folder.filename().string() + '_' + name;
    folder = folder.parent_path();
    return true;
  }

  fs::path folder;
  std::string name;
};

}  // namespace

std::vector<std::string> sample_names(std::span<const std::string> paths) {
  std::vector<Naming> namings(paths.begin(), paths.end());
  for (bool changed = true; std::exchange(changed, false);) {
    std::map<std::string, std::set<fs::path>> folders;
    for (const Naming& naming : namings) folders[naming.name].insert(naming.folder);
    for (Naming& naming : namings) changed = (folders[naming.name].size() > 1 && naming.add_folder()) || changed;
  }
  // Files in one folder may differ only in their extensions.
  std::vector<std::string> names;
  std::set<std::string> own;
  std::set<std::string> given;
  for (const Naming& naming : namings) own.insert(naming.name);
  for (const Naming& naming : namings) {
    std::string name = naming.name;
    for (int k = 2; given.contains(name) || (k > 2 && own.contains(name)); ++k)
      name = naming.name + '_' + std::to_string(k);
    names.push_back(printable(*given.insert(name).first));
  }
  return names;
}

void require_distinct_files(std::span<const std::string> paths) {
  std::map<std::pair<dev_t, ino_t>, std::string_view> files;
  for (const std::string& path : paths) {
    struct stat status = {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
    const auto [earlier, added] = files.try_emplace({status.st_dev, status.st_ino}, path);
    if (added) continue;
    throw UsageError((earlier->second == path ? quote(path) + " is given twice"
                                              : quote(earlier->second) + " and " + quote(path) + " are the same file") +
                     ", so its records would count twice");
  }
}

void refuse_mates(std::span<const std::string> paths) {
  const std::set<std::string_view> all(paths.begin(), paths.end());
  for (const std::string& path : paths) {
    for (size_t at = path.find("R1", path.rfind('/') + 1); at != std::string::npos; at = path.find("R1", at + 1)) {
      const std::string mate = std::string(path).replace(at, 2, "R2");
      if (!all.contains(mate) || std::isdigit(static_cast<unsigned char>(path[at + 2])) != 0) continue;
      throw UsageError(quote(path) + " and " + quote(mate) +
                       " look like the R1 and R2 reads of one sample, which `--counts` would make two; merge the mates "
                       "first, or rename the files if they are two samples");
    }
  }
}

}  // namespace pairwave
