// The one libuv loop, and the timers and signals that feed it. Nothing here may be destroyed in its own callback.
#pragma once

#include <uv.h>

#include <functional>
#include <memory>
#include <string>

#include "supervisor/process/pinned.h"

namespace tandem {

using Callback = std::function<void()>;

/// Throws if `result`, from libuv, is an error.
void checkUv(int result, const char* what);

/// Must outlive everything that is made with it. From its creation on, the process ignores SIGPIPE and SIGXFSZ,
/// and has /dev/null for any standard descriptor that was closed.
class Loop : Pinned {
public:
    Loop();
    ~Loop();

    /// Runs until stop(). The text of an exception that leaves a callback goes to `onFailure`.
    void run(std::function<void(const std::string&)> onFailure);
    void stop() { uv_stop(&loop_); }

    /// Calls `callback` so that no exception crosses libuv.
    static void call(uv_loop_t* loop, const Callback& callback) noexcept;
    uv_loop_t* get() { return &loop_; }

private:
    uv_loop_t loop_{};
    std::function<void(const std::string&)> onFailure_;
};

struct HandleCloser {
    template <typename Type>
    void operator()(Type* handle) const {
        if (handle->loop == nullptr) {
            std::default_delete<Type>()(handle);
            return;
        }
        uv_close(reinterpret_cast<uv_handle_t*>(handle),
                 [](uv_handle_t* closed) { std::default_delete<Type>()(reinterpret_cast<Type*>(closed)); });
    }
};

/// A libuv handle, which has to stay in memory until the loop has closed it.
template <typename Type>
using Handle = std::unique_ptr<Type, HandleCloser>;

template <typename Type>
Handle<Type> makeHandle(void* owner) {
    Handle<Type> handle(new Type{});
    handle->data = owner;
    return handle;
}

/// Fires once for each start().
class Timer : Pinned {
public:
    Timer(Loop& loop, Callback callback);

    void start(double seconds);
    void stop() { uv_timer_stop(handle_.get()); }
    [[nodiscard]] bool active() const { return uv_is_active(reinterpret_cast<uv_handle_t*>(handle_.get())) != 0; }

private:
    Callback callback_;
    Handle<uv_timer_t> handle_;
};

/// Turns a signal into a callback. SIGHUP stays ignored if it is, as under nohup.
class SignalWatch : Pinned {
public:
    SignalWatch(Loop& loop, int signal, Callback callback);

    /// Lets the signal do to this process what it does by default, such as stopping it, and then watches again.
    void raiseDefault();

private:
    void watch();

    int signal_;
    Callback callback_;
    Handle<uv_signal_t> handle_;
};

}  // namespace tandem
