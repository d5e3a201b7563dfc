// Each target with a hit gets a track of its own, drawn to its own length. With one pattern, the track is a dot plot.
#include <map>
#include <set>

#include "core/output/drawing.hpp"
#include "core/output/formats/pictures.hpp"

namespace pairwave::formats {
namespace {

class HitMap final : public Format {
 public:
  explicit HitMap(const FormatContext& context) : has_samples_(context.has_samples()) {}

  [[nodiscard]] Detail detail() const override { return Detail::alignment; }
  void write_pairs(const SlotResults& /*query*/, Text& /*text*/) const override {}

  void prepare(const Results& results) override {
    if (results.queries->size() == 1) only_pattern_ = results.queries->names[0];
    for (const Slot& slot : results.slots) {
      for (const ScoredPair& pair : results.pairs_of(slot)) add({results, pair});
    }
  }

  void write_ending(Sink& sink) const override {
    const int height = only_pattern_ ? kPlotHeight : 2 * kBarHeight;
    const int step = height + 34;
    Drawing drawing(kLeft + kWidth + Drawing::kLabelWidth, 50 + step * static_cast<int>(tracks_.size()));
    std::string title = "Hits along each target: plus strand in blue, minus in orange";
    if (only_pattern_) title += "; downwards along " + *only_pattern_;
    if (targets_ > tracks_.size())
      title += " (the first " + std::to_string(tracks_.size()) + " of " + std::to_string(targets_) + ')';
    drawing.title(10, 18, tracks_.empty() ? "No hit" : title);
    for (int top = 50; const Track& track : tracks_) {
      drawing.box(kLeft, top, kWidth, height, "#eee");
      drawing.label(kLeft - 6, top + 9, track.name, Drawing::Align::right);
      drawing.label(kLeft + kWidth + 6, top + 9, std::to_string(track.length) + " letters");
      std::array<Text, 2> paths;
      for (const auto [minus, x, y, right, down] : track.strokes)
        paths.at(minus) << 'M' << kLeft + x << ' ' << top + y << 'l' << right << ' ' << down;
      drawing.lines(paths[0].view(), "#27719b", only_pattern_ ? 2 : kBarHeight);
      drawing.lines(paths[1].view(), "#e07b20", only_pattern_ ? 2 : kBarHeight);
      // A name is left out where it would run into the one before.
      for (int free = 0; const auto& [x, name] : track.names) {
        if (x < free) continue;
        drawing.label(kLeft + x, top - 3, name);
        free = x + std::min(Drawing::kLabelWidth, 7 * static_cast<int>(name.size())) + 4;
      }
      top += step;
    }
    sink.write(drawing.finish());
  }

 private:
  static constexpr size_t kMostTracks = 60;
  static constexpr int kLeft = Drawing::kLabelWidth + 10;
  static constexpr int kWidth = 800;
  static constexpr int kPlotHeight = 120;
  static constexpr int kBarHeight = 8;

  struct Track {
    std::string name;
    int length;
    /// The strand, the start and the extent, in pixels. Hits that look alike are drawn once.
    std::set<std::array<int, 5>> strokes;
    std::map<int, std::string> names;
  };

  void add(const Result& hit) {
    if (targets_ == 0 || hit.target_index() != last_index_ || hit.sample() != last_sample_) {
      last_index_ = hit.target_index();
      last_sample_ = hit.sample();
      if (++targets_ <= kMostTracks)
        tracks_.push_back({(has_samples_ ? last_sample_ + ' ' : "") + std::string(hit.target()), hit.target_length()});
    }
    if (targets_ > kMostTracks) return;
    const auto scaled = [](int at, int length, int pixels) {
      return static_cast<int>(int64_t{pixels} * std::min(at, length) / std::max(1, length));
    };
    const int x = scaled(hit.target_span().first, hit.target_length(), kWidth);
    const int right = std::max(2, scaled(hit.target_span().last, hit.target_length(), kWidth) - x);
    const int minus = hit.reverse() ? 1 : 0;
    Track& track = tracks_.back();
    if (only_pattern_) {
      const int first = scaled(hit.query_span().first, hit.query_length(), kPlotHeight);
      const int last = scaled(hit.query_span().last, hit.query_length(), kPlotHeight);
      track.strokes.insert(
          {minus, x, hit.reverse() ? last : first, right, hit.reverse() ? first - last : last - first});
    } else {
      track.strokes.insert({minus, x, kBarHeight / 2 + minus * kBarHeight, right, 0});
      track.names.try_emplace(x, hit.query());
    }
  }

  bool has_samples_;
  std::optional<std::string> only_pattern_;
  std::vector<Track> tracks_;
  size_t targets_ = 0;  ///< With a hit.
  uint64_t last_index_ = 0;
  std::string last_sample_;
};

}  // namespace

std::unique_ptr<Format> hit_map(const FormatContext& context) { return std::make_unique<HitMap>(context); }

}  // namespace pairwave::formats
