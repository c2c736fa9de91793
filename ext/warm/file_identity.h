// What changes whenever a file is written or replaced. A program can put the modification time back, but not ctime.
#pragma once

#include <sys/stat.h>

#include <array>
#include <cstdint>

namespace tandem::warm {

class FileIdentity {
public:
    explicit FileIdentity(const struct stat& facts)
        : place_{facts.st_dev, facts.st_ino},
          state_{facts.st_size, facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, facts.st_ctim.tv_sec,
                 facts.st_ctim.tv_nsec} {}

    bool operator==(const FileIdentity&) const = default;

private:
    std::array<std::uint64_t, 2> place_;
    std::array<std::int64_t, 5> state_;
};

}  // namespace tandem::warm
