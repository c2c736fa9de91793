// The socket to the parent: its messages come in, and a run's results go out.
#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "supervisor/process/channel.h"
#include "supervisor/protocol/frame.h"
#include "supervisor/run/sink.h"

namespace tandem {

class ParentChannel final : public Sink {
public:
    struct Owner {
        std::function<void(const nlohmann::json&)> message;
        Callback drained;
        Callback gone;
    };

    ParentChannel(Loop& loop, Descriptor socket, Owner owner);

    void send(const nlohmann::json& message);
    /// Whether the run came to its end without an error.
    [[nodiscard]] bool succeeded() const { return !failed_ && !gone_; }

    void take(std::size_t part, std::string_view frames) override;
    [[nodiscard]] bool full() const override;
    [[nodiscard]] bool settled() const override { return waitingAt_ == sent_; }
    void error(const std::string& message) override;
    /// Notes travel with `end`, since only the parent knows when its report is over.
    void note(const std::string& sentence) override { notes_.push_back(sentence); }
    /// Stops the loop once everything has gone out.
    void end(const Outcome& outcome) override;

private:
    void write(std::string_view bytes);
    void onReadable();
    void stopIfOver();

    Loop& loop_;
    Owner owner_;
    Channel channel_;
    FrameParser parser_;
    std::vector<std::string> notes_;
    std::uint64_t sent_ = 0;
    std::uint64_t waitingAt_ = 0;
    bool failed_ = false;
    bool gone_ = false;
    bool ended_ = false;
};

}  // namespace tandem
