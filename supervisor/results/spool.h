// Room for frames that have to wait: memory up to a bound, and past it a temporary file that has no name.
#pragma once

#include <cstdint>
#include <list>
#include <string>
#include <string_view>

#include "supervisor/process/pinned.h"
#include "supervisor/protocol/descriptor.h"
#include "supervisor/protocol/frame.h"

namespace tandem {

class Spool : Pinned {
public:
    static constexpr std::size_t kDefaultBound = std::size_t{4} << 20;

    /// Whole frames, either in `bytes` or at `offset` in the file.
    struct Chunk {
        std::string bytes;
        std::uint64_t offset = 0;
        std::size_t size = 0;
    };

    explicit Spool(std::string folder, std::size_t bound = kDefaultBound) : folder_(std::move(folder)), bound_(bound) {}

    /// Throws, naming the folder, if the file is needed and cannot be written.
    Chunk store(std::string bytes);
    std::string fetch(Chunk chunk);
    void discard(const Chunk& chunk);

    [[nodiscard]] std::size_t bytesInMemory() const { return inMemory_; }

private:
    [[noreturn]] void fail(int error) const;

    std::string folder_;
    std::size_t bound_;
    Descriptor file_;
    std::uint64_t end_ = 0;
    std::uint64_t inFile_ = 0;
    std::size_t inMemory_ = 0;
};

/// A queue of frames in a spool.
class Backlog {
public:
    explicit Backlog(Spool& spool) : spool_(&spool) {}

    void append(Frame frame);
    /// Moves all of `other` to the end of this one.
    void splice(Backlog& other);
    /// Puts the frames that were gathered for the next chunk under the spool's bound too.
    void seal();
    void clear();

    [[nodiscard]] bool empty() const { return chunks_.empty() && open_.empty(); }
    /// Removes and returns some whole frames from the front.
    std::string take();

private:
    Spool* spool_;
    std::list<Spool::Chunk> chunks_;
    std::string open_;
};

}  // namespace tandem
