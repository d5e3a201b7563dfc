#include "plugin/python/native/process.hpp"

#include <pthread.h>

#include <Python.h>
#include <map>
#include <thread>

namespace pairwave::python {
namespace {

constexpr std::string_view kUseSpawn = "; start the children with multiprocessing's method 'spawn' or 'forkserver'";

struct Process {
  std::atomic<int> calls = 0;
  std::atomic<int> working = 0;
  std::stop_source exiting;
  std::atomic<bool> forked_in_call = false;
  std::atomic<bool> started_cuda = false;
  std::atomic<bool> forked_with_cuda = false;
  std::atomic<bool> has_gpus = false;
  std::mutex gpus_mutex;
  std::map<int, std::shared_ptr<gpu::Device>> gpus;
};

/// It is never destroyed, because CUDA may have shut down before static objects are.
Process& process() {
  static Process& only = *new Process;
  return only;
}

int count_gpus() {
  if (process().forked_with_cuda) {
    throw DeviceError("a process that was forked after CUDA started cannot use a GPU" + std::string(kUseSpawn));
  }
  process().started_cuda = true;
  return gpu::count_devices();
}

std::shared_ptr<gpu::Device> open_gpu(int number) {
  const std::scoped_lock lock(process().gpus_mutex);
  std::shared_ptr<gpu::Device>& device = process().gpus[number];
  if (!device) device = gpu::open(number);
  process().has_gpus = true;
  return device;
}

}  // namespace

void watch_process() {
  process();
  // Only the calls of daemon threads can be left by then.
  Py_AtExit([] {
    if (process().forked_in_call) return;
    process().exiting.request_stop();
    while (process().working > 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  });
  pthread_atfork(nullptr, nullptr, [] {
    if (process().calls > 0) process().forked_in_call = true;
    process().forked_with_cuda = process().started_cuda.load();
    process().has_gpus = false;
  });
}

Hardware shared_hardware() {
  return {.count_gpus = count_gpus, .open_gpu = open_gpu, .gpus_are_running = process().has_gpus};
}

CallInProgress::CallInProgress() {
  if (process().forked_in_call) {
    throw UsageError("this process was forked while a call or a stream was running, so it cannot use pairwave" +
                     std::string(kUseSpawn));
  }
  ++process().calls;
}

CallInProgress::~CallInProgress() { --process().calls; }

Working::Working() { ++process().working; }
Working::~Working() { --process().working; }
std::stop_token Working::exit_token() { return process().exiting.get_token(); }

}  // namespace pairwave::python
