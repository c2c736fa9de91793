// A template is a PHP that has started its modules and stopped before its first request, so it has run no user code.
// For each isolated test it forks a child, which takes the test's three pipes and goes on into the CLI as any PHP does.
//
// The template's stdin is a socket to the worker. The worker sends one byte with the three pipes. The template answers
// with kStarted and, when the child has ended, its exit status. A template that cannot fork a child that is as good as
// a new process answers kSpent or just ends, and the test starts cold.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <optional>

namespace tandem::warm {

/// The setting that makes a PHP a template, with `-d zend_extension=tandem.so`.
inline constexpr const char* kTemplateSetting = "tandem.template";

/// With this one too, its children take the shortcut "event-types".
inline constexpr const char* kEventTypesSetting = "tandem.event_types";

/// The template's answers, each an int. An exit status is never negative.
inline constexpr int kStarted = -2;
inline constexpr int kSpent = -3;  ///< This template is of no more use, but a new one would be.

using StandardStreams = std::array<int, 3>;

/// A message that carries a child's stdin, stdout and stderr.
class StreamsMessage {
public:
    StreamsMessage() {
        header_.msg_iov = &vector_;
        header_.msg_iovlen = 1;
        header_.msg_control = control_.data();
        header_.msg_controllen = control_.size();
    }
    StreamsMessage(const StreamsMessage&) = delete;
    StreamsMessage& operator=(const StreamsMessage&) = delete;

    bool send(int socket, const StandardStreams& streams) {
        cmsghdr* rights = CMSG_FIRSTHDR(&header_);
        rights->cmsg_len = CMSG_LEN(sizeof streams);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(rights), streams.data(), sizeof streams);
        return TEMP_FAILURE_RETRY(sendmsg(socket, &header_, MSG_NOSIGNAL)) == 1;
    }

    std::optional<StandardStreams> receive(int socket) {
        StandardStreams streams{};
        const cmsghdr* rights =
            TEMP_FAILURE_RETRY(recvmsg(socket, &header_, 0)) == 1 ? CMSG_FIRSTHDR(&header_) : nullptr;
        if (rights == nullptr || rights->cmsg_len != CMSG_LEN(sizeof streams)) {
            return std::nullopt;
        }
        std::memcpy(streams.data(), CMSG_DATA(rights), sizeof streams);
        return streams;
    }

private:
    char byte_ = 0;
    iovec vector_{&byte_, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(StandardStreams))> control_{};
    msghdr header_{};
};

}  // namespace tandem::warm
