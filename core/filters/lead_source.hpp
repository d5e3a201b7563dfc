// The filters of a search for local hits. Each gives windows of the texts, such that every hit that passes lies in one.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/filters/demands.hpp"
#include "core/filters/families.hpp"
#include "core/filters/lead.hpp"
#include "core/system/for_each.hpp"
#include "kernels/backend/backend.hpp"

namespace pairwave {

/// A target in one view.
struct SearchedText {
  std::span<const uint8_t> letters;
  int record_length = 0;  ///< E-values depend on it.

  [[nodiscard]] int size() const { return static_cast<int>(letters.size()); }
  /// The part of the span, with a margin on each side, that is in the text.
  [[nodiscard]] Span around(Span span, int64_t margin) const {
    return {static_cast<int>(std::max<int64_t>(0, span.first - margin)),
            static_cast<int>(std::min<int64_t>(size(), span.last + margin))};
  }
};

/// The lowest score with which a pattern can have a row.
class Floors {
 public:
  Floors() = default;
  Floors(const Floors&) = delete;
  Floors& operator=(const Floors&) = delete;
  virtual ~Floors() = default;

  [[nodiscard]] virtual int in(const SearchedText& text, uint32_t pattern) const = 0;
  /// At most the floor of any of these patterns in any of these texts.
  [[nodiscard]] virtual int lowest(std::span<const SearchedText> texts, std::span<const uint32_t> patterns) const = 0;
};

class LeadSource {
 public:
  /// Runs a task on a backend for scheme().
  using OnDevice = std::function<void(const std::function<void(Backend&)>&)>;

  struct Batch {
    std::span<const SearchedText> texts;
    const Floors& floors;
    const ForEach& for_each;
    OnDevice on_device;
  };

  LeadSource() = default;
  LeadSource(const LeadSource&) = delete;
  LeadSource& operator=(const LeadSource&) = delete;
  virtual ~LeadSource() = default;

  /// Null if it needs no device.
  [[nodiscard]] virtual const Scheme* scheme() const { return nullptr; }
  /// The cells that it has a device fill for each letter of the texts.
  [[nodiscard]] virtual double cells_per_letter() const { return 0; }
  /// Appends leads whose targets are the numbers of the texts. Any number of threads may call it.
  virtual void find(const Batch& batch, std::vector<Lead>& leads) const = 0;
};

// Each of these keeps a reference to the demands, and comes with what it costs for one family and one letter of the
// texts. That is infinite where it cannot serve.

/// Exact pieces of k letters on nearby diagonals.
std::unique_ptr<LeadSource> piece_leads(const Demands& demands, std::span<const Family> families, int k);
double piece_cost(const Demands& demands, const Family& family, int k);

/// A scan for longer pieces, with edits.
std::unique_ptr<LeadSource> probe_leads(const Demands& demands, std::span<const Family> families);
double probe_cost(const Demands& demands, const Family& family);

/// The local score. With `shared`, a family's first speaks for its close members, and a bound may stand for the score.
std::unique_ptr<LeadSource> score_leads(const Demands& demands, std::span<const Family> families, bool shared);
double score_cost(const Demands& demands, const Family& family);

/// What it takes to look into a lead of each member.
double lead_cost(const Demands& demands, const Family& family);

/// Gives each family the cheapest source, or the local score if the search is `exhaustive`.
std::vector<std::unique_ptr<LeadSource>> choose_lead_sources(const Demands& demands, bool exhaustive);

}  // namespace pairwave
