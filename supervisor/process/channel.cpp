#include "supervisor/process/channel.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace tandem {

Channel::Channel(Loop& loop, Descriptor descriptor, Callback onReadable, Callback onDrained)
    : descriptor_(std::move(descriptor)),
      onReadable_(std::move(onReadable)),
      onDrained_(std::move(onDrained)),
      handle_(makeHandle<uv_poll_t>(this)) {
    checkUv(uv_poll_init(loop.get(), handle_.get(), descriptor_.get()), "cannot watch a descriptor");
    watch();
}

void Channel::watch() {
    const int events = (closed_ ? 0 : UV_READABLE) | (queued() > 0 ? UV_WRITABLE : 0);
    if (events == std::exchange(watched_, events)) {
        return;
    }
    uv_poll_start(handle_.get(), events, [](uv_poll_t* handle, int status, int ready) {
        auto& self = *static_cast<Channel*>(handle->data);
        // On an error, libuv stops watching. Reading and writing then find out what is left.
        const int due = status < 0 ? std::exchange(self.watched_, 0) : ready;
        Loop::call(handle->loop, [&] { self.onEvents(due); });
        self.watch();
    });
}

void Channel::onEvents(int events) {
    if ((events & UV_WRITABLE) != 0 && queued() > 0) {
        sent_ += send(std::string_view(queue_).substr(sent_));
        if (sent_ >= queued()) {
            queue_ = queue_.substr(std::exchange(sent_, 0));
        }
        if (queued() == 0 && onDrained_) {
            onDrained_();
        }
    }
    if ((events & UV_READABLE) != 0) {
        onReadable_();
    }
}

std::string_view Channel::read() {
    static std::array<char, std::size_t{64} << 10> buffer;
    const ssize_t count = ::read(descriptor_.get(), buffer.data(), buffer.size());
    if (count > 0) {
        return {buffer.data(), static_cast<std::size_t>(count)};
    }
    if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        closed_ = true;
        watch();
    }
    return {};
}

bool Channel::holdsBytes() {
    pollfd state{descriptor_.get(), POLLIN, 0};
    while (poll(&state, 1, 0) < 0 && errno == EINTR) {
    }
    if (state.revents == POLLHUP) {
        closed_ = true;
        watch();
    }
    return (state.revents & POLLIN) != 0;
}

std::size_t Channel::available() const {
    int count = 0;
    ioctl(descriptor_.get(), FIONREAD, &count);
    return static_cast<std::size_t>(count);
}

std::size_t Channel::send(std::string_view bytes) {
    const ssize_t count = ::write(descriptor_.get(), bytes.data(), bytes.size());
    if (count >= 0) {
        return static_cast<std::size_t>(count);
    }
    return errno == EAGAIN || errno == EINTR ? 0 : bytes.size();
}

void Channel::write(std::string_view bytes) {
    queue_.append(bytes.substr(queued() == 0 ? send(bytes) : 0));
    watch();
}

}  // namespace tandem
