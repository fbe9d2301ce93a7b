#include "cli/terminal.hpp"

#include <fmt/core.h>
#include <semaphore.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace warrant::cli {
namespace {

sem_t interrupts;

bool is_capable_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

std::stop_token interrupt_token() {
  static const std::stop_token token = [] {
    const std::stop_source source;
    // Setting a token runs callbacks, which a signal handler may not do. It wakes a thread instead.
    sem_init(&interrupts, 0, 0);
    std::signal(SIGINT, [](int /*signal*/) { sem_post(&interrupts); });
    std::thread([source] {
      while (sem_wait(&interrupts) != 0) continue;
      source.request_stop();
      // Wrappers such as timeout(1) deliver one interrupt twice.
      std::this_thread::sleep_for(std::chrono::milliseconds(500));
      std::signal(SIGINT, SIG_DFL);
    }).detach();
    return source.get_token();
  }();
  return token;
}

bool wants_colour() {
  return is_capable_terminal(STDOUT_FILENO) && std::getenv("NO_COLOR") == nullptr;
}

Progress::Progress(std::string status) : status_(std::move(status)) {
  if (is_capable_terminal(STDERR_FILENO)) painter_ = std::jthread([this](const std::stop_token& done) { show(done); });
}

void Progress::set(std::string status) {
  const std::scoped_lock lock(mutex_);
  status_ = std::move(status);
}

void Progress::show(const std::stop_token& done) {
  const auto start = std::chrono::steady_clock::now();
  std::condition_variable_any sleeper;
  std::unique_lock lock(mutex_);
  bool shown = false;
  while (!sleeper.wait_for(lock, done, std::chrono::milliseconds(300), [&] { return done.stop_requested(); })) {
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    std::fputs(fmt::format("\r[{:.0f} s] {:.68}\x1b[K", time.count(), status_).c_str(), stderr);
    shown = true;
  }
  if (shown) std::fputs("\r\x1b[K", stderr);
}

}  // namespace warrant::cli
