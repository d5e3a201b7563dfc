// Cards that compute with the scalar code, and that a test can delay, starve, break or make lie.
#pragma once

#include <atomic>

#include "core/engine/devices.hpp"
#include "core/job/job_run.hpp"
#include "kernels/scalar/scalar_backend.hpp"

namespace pairwave::test {

struct Call {
  enum class Kind : uint8_t { rectangle, list, align, one_pass };

  Kind kind;
  size_t size;  ///< The queries of a rectangle, or else the pairs.
  int number;   ///< From zero, in the order in which calls start.
  int worker;
};

class FakeDevices {
 public:
  int workers = 3;
  size_t batches = 5;
  bool considers_one_pass = false;  ///< It then gets the call, and declines unless that throws.
  BatchLimits limits = {.bytes = 1 << 16, .rows = 100, .listed_pairs = 10, .pairs = 1e9, .cells = 1e12};

  std::function<void(const Call&)> before = [](const Call& /*call*/) {};
  std::function<void(Hits&)> after_rectangle = [](Hits& /*hits*/) {};
  std::function<void(std::span<Hit>)> after_list = [](std::span<Hit> /*hits*/) {};
  std::function<void(Alignments&)> after_align = [](Alignments& /*alignments*/) {};

  std::atomic<int> started = 0;
  std::atomic<int> finished = 0;
  std::atomic<int> overflows = 0;
  std::atomic<int> alive = 0;

  /// Does a job on these cards.
  Summary run(const Job& job, const Hooks& hooks = {}) {
    const auto open = [this](const Scheme& scheme) {
      std::vector<std::unique_ptr<Backend>> backends(workers);
      for (int k = 0; k < workers; ++k) backends[k] = std::make_unique<Worker>(*this, scheme, k);
      return std::make_unique<Devices>(Devices::Description{true, "fake", batches, limits}, std::move(backends));
    };
    return pairwave::run(job, hooks, {.hardware = {.open_devices = open}});
  }

  static void wait_for(const std::atomic<int>& counter, int wanted) {
    for (int seen = counter; seen < wanted; seen = counter) counter.wait(seen);
  }

 private:
  class Worker final : public ScalarBackend {
   public:
    Worker(FakeDevices& owner, const Scheme& scheme, int number)
        : ScalarBackend(scheme), owner_(owner), number_(number) {
      ++owner_.alive;
    }
    ~Worker() override { --owner_.alive; }

    bool score(const Rectangle& rectangle, const Selection& selection, size_t limit, Hits& hits) override {
      start(Call::Kind::rectangle, rectangle.queries.size());
      const bool fits = ScalarBackend::score(rectangle, selection, limit, hits);
      owner_.overflows += fits ? 0 : 1;
      owner_.after_rectangle(hits);
      finish();
      return fits;
    }

    void score(const List& list, const Selection& selection) override {
      start(Call::Kind::list, list.hits.size());
      ScalarBackend::score(list, selection);
      owner_.after_list(list.hits);
      finish();
    }

    /// Misbehaves after it has appended, so that a failure leaves something to undo.
    void align(const List& list, const Selection& selection, bool cigars, Alignments& alignments) override {
      ScalarBackend::align(list, selection, cigars, alignments);
      start(Call::Kind::align, list.hits.size());
      owner_.after_align(alignments);
      finish();
    }

    [[nodiscard]] Activity activity() const override { return {.kernels = {"scalar"}, .on_gpu = true}; }

    bool prefers_one_pass(const Rectangle& /*rectangle*/) override { return owner_.considers_one_pass; }
    bool try_score_and_align(const List& list, const Selection& /*selection*/, bool /*cigars*/,
                             Alignments& /*alignments*/) override {
      if (!owner_.considers_one_pass) return false;
      start(Call::Kind::one_pass, list.hits.size());
      finish();
      return false;
    }

   private:
    void start(Call::Kind kind, size_t size) {
      const int number = owner_.started++;
      owner_.started.notify_all();
      owner_.before({kind, size, number, number_});
    }
    void finish() {
      ++owner_.finished;
      owner_.finished.notify_all();
    }

    FakeDevices& owner_;
    int number_;
  };
};

}  // namespace pairwave::test
