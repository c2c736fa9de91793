#include "supervisor/results/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace tandem {
namespace {

constexpr std::size_t kChunkSize = std::size_t{32} << 10;

}  // namespace

void Spool::fail(int error) const {
    throw std::runtime_error("cannot keep waiting results in the temporary folder " + folder_ + ": " +
                             std::generic_category().message(error) + ". Set TMPDIR to a writable folder with room");
}

Spool::Chunk Spool::store(std::string bytes) {
    const std::size_t size = bytes.size();
    if (inMemory_ + size <= bound_) {
        inMemory_ += size;
        bytes.shrink_to_fit();
        return {std::move(bytes), 0, size};
    }
    if (!file_) {
        std::string path = folder_ + "/tandem-XXXXXX";
        file_ = Descriptor(mkostemp(path.data(), O_CLOEXEC));
        if (!file_) {
            fail(errno);
        }
        unlink(path.c_str());
    }
    if (lseek(file_.get(), static_cast<off_t>(end_), SEEK_SET) < 0 || !writeAll(file_.get(), bytes)) {
        fail(errno);
    }
    inFile_ += size;
    return {{}, std::exchange(end_, end_ + size), size};
}

std::string Spool::fetch(Chunk chunk) {
    if (!chunk.bytes.empty()) {
        discard(chunk);
        return std::move(chunk.bytes);
    }
    std::string bytes(chunk.size, '\0');
    const ssize_t count = pread(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(chunk.offset));
    if (count != static_cast<ssize_t>(bytes.size())) {
        fail(count < 0 ? errno : EIO);
    }
    discard(chunk);
    return bytes;
}

void Spool::discard(const Chunk& chunk) {
    (chunk.bytes.empty() ? inFile_ : inMemory_) -= chunk.size;
    if (inFile_ == 0) {
        end_ = 0;
    }
}

void Backlog::append(Frame frame) {
    putFrame(open_, frame.type, frame.payload);
    if (open_.size() >= kChunkSize) {
        seal();
    }
}

void Backlog::splice(Backlog& other) {
    if (!other.chunks_.empty()) {
        seal();
        chunks_.splice(chunks_.end(), other.chunks_);
    }
    open_.append(other.open_);
    other.open_.clear();
    if (open_.size() >= kChunkSize) {
        seal();
    }
}

void Backlog::seal() {
    if (!open_.empty()) {
        chunks_.push_back(spool_->store(std::exchange(open_, {})));
    }
}

void Backlog::clear() {
    for (const Spool::Chunk& chunk : chunks_) {
        spool_->discard(chunk);
    }
    chunks_.clear();
    open_.clear();
}

std::string Backlog::take() {
    if (chunks_.empty()) {
        return std::exchange(open_, {});
    }
    Spool::Chunk chunk = std::move(chunks_.front());
    chunks_.pop_front();
    return spool_->fetch(std::move(chunk));
}

}  // namespace tandem
