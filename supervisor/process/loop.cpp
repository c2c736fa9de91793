#include "supervisor/process/loop.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <tuple>
#include "supervisor/protocol/system_error.h"

namespace tandem {
namespace {

/// libuv would take the number of a closed one for itself, and abort when it comes to close it.
void fillStandardDescriptors() {
    for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(number, F_GETFD) < 0) {
            open("/dev/null", O_RDWR);
        }
    }
}

bool isIgnored(int signal) {
    struct sigaction action {};
    return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

void checkUv(int result, const char* what) {
    if (result < 0) {
        throwSystemError(what, -result);
    }
}

Loop::Loop() {
    fillStandardDescriptors();
    checkUv(uv_loop_init(&loop_), "cannot start the event loop");
    loop_.data = this;
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

Loop::~Loop() {
    // The first turn may only use up a stop() that came outside run().
    while (uv_run(&loop_, UV_RUN_NOWAIT) != 0 && loop_.closing_handles != nullptr) {
    }
    uv_loop_close(&loop_);
}

void Loop::run(std::function<void(const std::string&)> onFailure) {
    onFailure_ = std::move(onFailure);
    uv_run(&loop_, UV_RUN_DEFAULT);
}

void Loop::call(uv_loop_t* loop, const Callback& callback) noexcept {
    try {
        callback();
    } catch (const std::exception& error) {
        static_cast<Loop*>(loop->data)->onFailure_(error.what());
    }
}

Timer::Timer(Loop& loop, Callback callback) : callback_(std::move(callback)), handle_(makeHandle<uv_timer_t>(this)) {
    uv_timer_init(loop.get(), handle_.get());
}

void Timer::start(double seconds) {
    constexpr double kLongest = 1e9;
    if (seconds > 0) {
        uv_update_time(handle_->loop);
    }
    const auto milliseconds = static_cast<std::uint64_t>(std::ceil(std::clamp(seconds, 0.0, kLongest) * 1000));
    uv_timer_start(
        handle_.get(), [](uv_timer_t* timer) { Loop::call(timer->loop, static_cast<Timer*>(timer->data)->callback_); },
        milliseconds, 0);
}

SignalWatch::SignalWatch(Loop& loop, int signal, Callback callback)
    : signal_(signal), callback_(std::move(callback)), handle_(makeHandle<uv_signal_t>(this)) {
    checkUv(uv_signal_init(loop.get(), handle_.get()), "cannot watch signals");
    if (signal != SIGHUP || !isIgnored(signal)) {
        watch();
    }
}

void SignalWatch::watch() {
    const auto onSignal = [](uv_signal_t* handle, int /*signal*/) {
        Loop::call(handle->loop, static_cast<SignalWatch*>(handle->data)->callback_);
    };
    checkUv(uv_signal_start(handle_.get(), onSignal, signal_), "cannot watch signals");
}

void SignalWatch::raiseDefault() {
    uv_signal_stop(handle_.get());
    std::ignore = std::raise(signal_);
    watch();
}

}  // namespace tandem
