// The ways in which the extension opens descriptors.
#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <utility>
#include "supervisor/protocol/descriptor.h"
#include "supervisor/protocol/ends.h"

namespace tandem {

/// A copy of a descriptor above the low numbers, which a test may close or redirect.
inline Descriptor outOfTheWay(int number, const char* purpose) {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    return {fcntl(number, F_DUPFD_CLOEXEC, static_cast<int>(std::min<rlim_t>(limit.rlim_cur / 2, 200))), purpose};
}

/// Both ends are out of the way, so neither takes the number of a standard stream that is closed.
inline std::pair<Descriptor, Descriptor> socketPair(const char* purpose, int type = SOCK_STREAM) {
    const auto [first, second] = openSockets(purpose, type);
    return {outOfTheWay(first.get(), purpose), outOfTheWay(second.get(), purpose)};
}

}  // namespace tandem
