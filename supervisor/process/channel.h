// One end of a pipe or socket that never blocks. Its owner decides when to read.
#pragma once

#include <string>
#include <string_view>

#include "supervisor/process/loop.h"
#include "supervisor/protocol/descriptor.h"

namespace tandem {

class Channel : Pinned {
public:
    /// `onReadable` is called while there may be bytes, or the end, to read; it must call read() or holdsBytes().
    /// `onDrained` is called when queued bytes have all gone out.
    Channel(Loop& loop, Descriptor descriptor, Callback onReadable, Callback onDrained = {});

    /// What is there now, up to 64 KiB, and valid until this channel or any other is read again. May be empty.
    std::string_view read();
    /// Whether a pipe holds bytes now. Notices the end, as read() does.
    bool holdsBytes();
    /// How many bytes are there now.
    [[nodiscard]] std::size_t available() const;
    /// Whether the other end is gone and everything has been read.
    [[nodiscard]] bool closed() const { return closed_; }

    /// Sends what fits and queues the rest. Bytes for an end that is gone are dropped.
    void write(std::string_view bytes);
    [[nodiscard]] std::size_t queued() const { return queue_.size() - sent_; }

private:
    void onEvents(int events);
    std::size_t send(std::string_view bytes);
    void watch();

    Descriptor descriptor_;
    Callback onReadable_;
    Callback onDrained_;
    Handle<uv_poll_t> handle_;
    std::string queue_;
    std::size_t sent_ = 0;
    int watched_ = 0;
    bool closed_ = false;
};

}  // namespace tandem
