#include "core/options/job_fields.hpp"

#include "core/options/commands.hpp"
#include "core/system/messages.hpp"

namespace pairwave {
namespace {

/// The side of a column such as "query.v_call" or "target.*", or nothing for any other.
std::optional<Side> side_of_field(std::string_view column) {
  if (column.starts_with("query.")) return Side::query;
  return column.starts_with("target.") ? std::optional(Side::target) : std::nullopt;
}

class Chooser {
 public:
  Chooser(const Job& job, std::span<const Evidence::Input> inputs) : job_(job), inputs_(inputs) {}

  Fields choose() {
    for (const std::string& name : job_.input.group_by) fields_.of_group.push_back(required(name, inputs_));
    for (const std::string& column : job_.output.columns) {
      if (const std::optional<Side> side = side_of_field(column)) add_columns(column, *side);
    }
    for (Fields::Column& column : fields_.columns) {
      if (column.given.ends_with(".*")) keep_title_apart(column);
    }
    if (type_of(job_.command).has(kFormsClusters)) choose_for_clusters();
    return std::move(fields_);
  }

 private:
  static bool has(const Evidence::Input& input, std::string_view name) {
    return std::ranges::any_of(input.fields, std::bind_front(is_same_field, name));
  }

  size_t place_of(const FieldName& wanted) {
    const auto known = std::ranges::find_if(fields_.names, [&](const FieldName& field) {
      return is_same_field(field.name, wanted.name) && field.skipped == wanted.skipped;
    });
    if (known != fields_.names.end()) return known - fields_.names.begin();
    fields_.names.push_back(wanted);
    return fields_.names.size() - 1;
  }

  size_t required(const std::string& name, std::span<const Evidence::Input> inputs) {
    for (const Evidence::Input& input : inputs) {
      if (input.is_empty || has(input, name)) continue;
      std::string known;
      for (const std::string& field : input.fields) known += ' ' + quote(field);
      throw InputError(
          input.name + ": none of the first records has a field " + quote(name) +
          (known.empty() ? ", or any other; `--header-pattern` can find fields in names" : "; they have" + known));
    }
    return place_of({name});
  }

  void add_columns(const std::string& column, Side side) {
    const bool both = inputs_.size() < 2 || type_of(job_.command).has(kOneSet);
    const std::span inputs = both ? inputs_ : side == Side::query ? inputs_.first(1) : inputs_.subspan(1);
    const std::string name = column.substr(column.find('.') + 1);
    if (name != "*") return fields_.columns.push_back({column, column, side, required(name, inputs)});

    const auto table = std::ranges::find(inputs, false, &Evidence::Input::is_empty);
    if (table == inputs.end()) return;
    if (table->columns.empty())
      throw UsageError("the column " + quote(column) + " is for a table, and " + table->name + " is none");
    for (auto title = table->columns.begin(); title != table->columns.end(); ++title) {
      required(*title, inputs);
      const auto skipped =
          static_cast<size_t>(std::count_if(table->columns.begin(), title, std::bind_front(is_same_field, *title)));
      // The two sides may well have the same titles.
      const bool is_second = side == Side::target && std::ranges::count(job_.output.columns, "query.*") > 0;
      fields_.columns.push_back({is_second ? "target." + *title : *title, column, side, place_of({*title, skipped})});
    }
  }

  /// A table's title gets its side before it if another column has that title. The table's own repeats stay.
  void keep_title_apart(Fields::Column& column) const {
    std::string title = column.title;
    const auto clashes = [&](const Fields::Column& other) {
      return other.title == title && (other.given != column.given || title != column.title);
    };
    while (std::ranges::count(job_.output.columns, title) > 0 || std::ranges::any_of(fields_.columns, clashes))
      title.insert(0, column.side == Side::query ? "query." : "target.");
    column.title = title;
  }

  /// Files may differ in their names for a field. One that comes only after the first records still counts.
  std::vector<size_t> named_or_usual(const std::optional<std::string>& given,
                                     std::initializer_list<const char*> usual) {
    if (given) return {required(*given, inputs_)};
    std::vector<size_t> places;
    for (const char* name : usual) {
      if (std::ranges::any_of(inputs_, [&](const Evidence::Input& input) { return has(input, name); }))
        places.push_back(place_of({name}));
    }
    return places;
  }

  void choose_for_clusters() {
    const ClusterOptions& options = job_.cluster;
    if (options.size_field != "none") fields_.of_size = named_or_usual(options.size_field, {"size", "duplicate_count"});
    fields_.of_sample = named_or_usual(options.sample_field, {"sample"});
    const auto swarm = std::ranges::find(inputs_, true, &Evidence::Input::has_sizes_in_names);
    if (options.size_field || !fields_.of_size.empty() || job_.input.header_pattern || swarm == inputs_.end()) return;
    throw UsageError(
        swarm->name +
        R"(: the names seem to end in abundances, as swarm's do; `--header-pattern` '_(?<size>\d+)$' counts them, and `--size-field none` does not)");
  }

  const Job& job_;
  std::span<const Evidence::Input> inputs_;
  Fields fields_;
};

}  // namespace

bool names_fields(const Job& job, Side side) {
  return !job.input.group_by.empty() || job.cluster.size_field || job.cluster.sample_field ||
         std::ranges::any_of(job.output.columns,
                             [&](const std::string& column) { return side_of_field(column) == side; });
}

Fields choose_fields(const Job& job, std::span<const Evidence::Input> inputs) { return Chooser(job, inputs).choose(); }

}  // namespace pairwave
