#pragma once

#include <unistd.h>

#include <variant>

#include "core/input/texts.hpp"
#include "plugin/python/native/array.hpp"
#include "plugin/python/native/row.hpp"
#include "plugin/python/native/table.hpp"

namespace pairwave::python {

using Product =
    std::variant<std::shared_ptr<Table>, std::shared_ptr<Array>, std::shared_ptr<Row>, std::shared_ptr<const Texts>>;
/// Hands a product to Python. It waits while Python has not taken the earlier ones.
using Deliver = std::function<void(Product)>;

/// Work that runs on a thread of its own and never touches Python. The Python thread that waits for it stays free to
/// notice Ctrl-C, to warn, and to show progress.
class Call {
 public:
  explicit Call(std::function<void(const Hooks&, const Deliver&)> work);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  /// Waits a moment for a product or the end. Returns whether the work has ended.
  bool wait();
  /// The next product, if there is one. After the last, it throws the work's error, if there was one.
  std::optional<Product> take();
  std::vector<std::string> take_warnings();
  Progress progress();
  /// Stops the work, and waits for its thread.
  void close();

 private:
  struct State;

  /// A forked child has this object, but not its thread.
  [[nodiscard]] bool is_orphan() const { return getpid() != process_; }
  State& state();

  pid_t process_ = getpid();
  std::unique_ptr<State> state_;
};

}  // namespace pairwave::python
