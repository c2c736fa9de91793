// The memory that one worker shares with the supervisor. What a worker has put there survives its death.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "supervisor/protocol/bytes.h"

namespace tandem {

/// The descriptors that a worker is started with, beside 0, 1 and 2.
enum WorkerDescriptor : std::uint8_t {
    kChannelDescriptor = 3,   ///< A socket: messages to the worker, bells from it.
    kRingDescriptor = 4,      ///< The Ring.
    kLifelineDescriptor = 5,  ///< While it is open, the supervisor's death kills the worker's process group.
    kStdoutDescriptor = 6,    ///< The reading end of the worker's stdout, only to see whether it is empty.
    kStderrDescriptor = 7,    ///< The same for stderr.
};

/// The single bytes that a worker writes to its channel.
enum class Bell : char {
    Look = 'l',  ///< There are frames in the ring.
    Sync = 's',  ///< Empty the ring, then the output pipes, then answer with a "synced" message.
};

/// A byte stream of frames with one writer and one reader, and a few flags. All zeroes is its initial state.
struct Ring {
    static constexpr std::size_t kCapacity = std::size_t{128} << 10;

    alignas(64) std::atomic<std::uint64_t> written;
    alignas(64) std::atomic<std::uint64_t> read;
    /// Set by the supervisor while it wants a bell for the next step's beginning or end; cleared by who rings.
    alignas(64) std::atomic<bool> wantsBell;
    /// Set by the supervisor: start no further test.
    std::atomic<bool> halted;
    /// The ticket of the unit offered in advance. Whoever swaps it for 0 has the unit.
    std::atomic<std::uint32_t> offer;
    /// A fatal error's text or the PHP stack at a timeout, ended by a zero byte.
    std::array<char, 8192> lastWords;
    std::array<char, kCapacity> bytes;

    /// Takes the offer with this ticket, for the worker to run or for the supervisor to give to another.
    bool takeOffer(std::uint32_t ticket) { return offer.compare_exchange_strong(ticket, 0); }

    /// Writes as much as fits, and returns the rest.
    std::string_view write(std::string_view data) {
        const std::uint64_t end = written.load(std::memory_order_relaxed);
        const std::size_t count = std::min<std::uint64_t>(data.size(), kCapacity - (end - read.load()));
        const std::size_t offset = end % kCapacity;
        const std::size_t beforeWrap = std::min(count, kCapacity - offset);
        std::copy_n(data.begin(), beforeWrap, bytes.begin() + offset);
        std::copy_n(data.begin() + beforeWrap, count - beforeWrap, bytes.begin());
        written.store(end + count);
        return data.substr(count);
    }

    /// Hands all unread bytes to `consume`, in up to two pieces, and returns whether there were any.
    template <typename Consume>
    bool drain(const Consume& consume) {
        const std::uint64_t begin = read.load(std::memory_order_relaxed);
        const std::uint64_t count = written.load() - begin;
        if (count > kCapacity) {
            throw ProtocolError("the worker's shared memory is corrupt");
        }
        if (count == 0) {
            return false;
        }
        const std::size_t offset = begin % kCapacity;
        const std::size_t beforeWrap = std::min<std::uint64_t>(count, kCapacity - offset);
        consume(std::string_view(&bytes[offset], beforeWrap));
        if (count > beforeWrap) {
            consume(std::string_view(bytes.data(), count - beforeWrap));
        }
        read.store(begin + count);
        return true;
    }
};

}  // namespace tandem
