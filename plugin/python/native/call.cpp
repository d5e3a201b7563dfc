#include "plugin/python/native/call.hpp"

#include <condition_variable>
#include <deque>
#include <thread>

#include "kernels/support/errors.hpp"
#include "plugin/python/native/process.hpp"

namespace pairwave::python {

struct Call::State {
  std::optional<CallInProgress> in_progress{std::in_place};
  std::mutex mutex;
  std::condition_variable_any changed;
  std::deque<Product> products;
  std::vector<std::string> warnings;
  Progress progress;
  std::exception_ptr error;
  bool ended = false;
  std::optional<Working> working{std::in_place};
  std::stop_source stopper;
  std::jthread thread;

  void run(const std::function<void(const Hooks&, const Deliver&)>& work, const std::stop_token& closed) {
    const auto request_stop = [this] { stopper.request_stop(); };
    const std::stop_callback on_close(closed, request_stop);
    const std::stop_callback on_exit(Working::exit_token(), request_stop);
    const std::stop_token stop = stopper.get_token();
    const Hooks hooks = {.warn = [&](const std::string& message) { update([&] { warnings.push_back(message); }); },
                         .progress = [&](const Progress& latest) { update([&] { progress = latest; }); },
                         .stop = stop};
    try {
      work(hooks, [&](Product product) { deliver(std::move(product), stop); });
    } catch (...) {
      error = std::current_exception();
    }
    update([&] { ended = true; });
    changed.notify_all();
    working.reset();
  }

  void deliver(Product product, const std::stop_token& stop) {
    constexpr size_t kMostWaiting = 2;
    std::unique_lock lock(mutex);
    changed.wait(lock, stop, [&] { return products.size() < kMostWaiting; });
    throw_if_cancelled(stop);
    products.push_back(std::move(product));
    changed.notify_all();
  }

  template <class Change>
  void update(Change change) {
    const std::scoped_lock lock(mutex);
    change();
  }
};

Call::Call(std::function<void(const Hooks&, const Deliver&)> work) : state_(std::make_unique<State>()) {
  state_->thread = std::jthread(
      [state = state_.get(), work = std::move(work)](const std::stop_token& stop) { state->run(work, stop); });
}

Call::~Call() {
  if (is_orphan()) std::ignore = state_.release();
}

Call::State& Call::state() {
  if (is_orphan()) throw UsageError("a stream can be read only by the process that began it, not by a forked one");
  return *state_;
}

bool Call::wait() {
  constexpr std::chrono::milliseconds kMoment(50);
  State& s = state();
  std::unique_lock lock(s.mutex);
  s.changed.wait_for(lock, kMoment, [&] { return s.ended || !s.products.empty(); });
  return s.ended;
}

std::optional<Product> Call::take() {
  State& s = state();
  const std::scoped_lock lock(s.mutex);
  if (s.products.empty() && s.ended && s.error) std::rethrow_exception(s.error);
  if (s.products.empty()) return std::nullopt;
  Product product = std::move(s.products.front());
  s.products.pop_front();
  s.changed.notify_all();
  return product;
}

std::vector<std::string> Call::take_warnings() {
  const std::scoped_lock lock(state().mutex);
  return std::exchange(state_->warnings, {});
}

Progress Call::progress() {
  const std::scoped_lock lock(state().mutex);
  return state_->progress;
}

void Call::close() {
  if (is_orphan()) return;
  state_->thread = {};
  state_->in_progress.reset();
}

}  // namespace pairwave::python
