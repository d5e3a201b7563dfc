#include "core/job/representatives.hpp"

#include <unordered_map>
#include <unordered_set>

#include "core/input/annotations.hpp"
#include "core/output/spelling.hpp"

namespace pairwave {
namespace {

/// There may be millions, and seldom is one wrong. So only those whose hashes meet in a small table go into a set.
bool have_distinct_ids(const StringList& names) {
  constexpr size_t kBitsPerName = 16;
  std::vector<bool> once(std::bit_ceil(kBitsPerName * names.size()));
  std::vector<bool> twice(once.size());
  std::vector<size_t> places(names.size());
  for (size_t k = 0; k < names.size(); ++k) {
    const std::string_view id = id_in(names[k]);
    if (id.empty()) return false;
    places[k] = std::hash<std::string_view>()(id) & (once.size() - 1);
  }
  for (const size_t place : places) (once[place] ? twice : once)[place] = true;
  std::unordered_set<std::string_view> suspects;
  for (size_t k = 0; k < names.size(); ++k) {
    if (twice[places[k]] && !suspects.insert(id_in(names[k])).second) return false;
  }
  return true;
}

}  // namespace

bool give_distinct_ids(Records& representatives) {
  const StringList& names = representatives.names;
  if (have_distinct_ids(names)) return false;
  std::unordered_map<std::string, uint64_t> uses;
  for (size_t k = 0; k < names.size(); ++k) uses.try_emplace(std::string(id_in(names[k])), 0);

  StringList distinct;
  for (size_t k = 0; k < names.size(); ++k) {
    std::string name =
        (id_in(names[k]).empty() ? "cluster_" + std::to_string(k + 1) + ';' : "") + std::string(names[k]);
    const std::string_view own = id_in(name);
    std::string id(own);
    if (uint64_t& count = uses[id]; ++count > 1) {
      while (!uses.try_emplace(id = std::string(own) + '_' + std::to_string(count), 1).second) ++count;
    }
    distinct.add(name.replace(own.data() - name.data(), own.size(), id));
  }
  representatives.names = std::move(distinct);
  return true;
}

void write_representatives(const Records& representatives, const Alphabet& alphabet, Sink& sink) {
  Text text;
  for (uint32_t k = 0; k < representatives.size(); ++k) {
    text << '>' << without_size(representatives.names[k]) << ";size=" << representatives.memberships[k].cluster_size
         << '\n';
    const size_t start = text.size();
    write_sequence(alphabet, representatives.sequences.symbols(k), representatives.length(k), text);
    if (!representatives.is_rna.empty() && representatives.is_rna[k])
      std::replace(text.data() + start, text.data() + text.size(), 'T', 'U');
    write_when_full(text << '\n', sink);
  }
  sink.write(text.view());
}

}  // namespace pairwave
