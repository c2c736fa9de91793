#include "supervisor/results/output_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <random>

#include "supervisor/protocol/system_error.h"

namespace tandem {
namespace {

constexpr std::size_t kFileBufferSize = std::size_t{64} << 10;

/// The file that `path` leads to, which need not exist.
std::filesystem::path followLinks(std::filesystem::path path) {
    constexpr int kMostLinks = 40;
    std::error_code noLink;
    for (int count = 0; count < kMostLinks && std::filesystem::is_symlink(path, noLink); ++count) {
        path = path.parent_path() / std::filesystem::read_symlink(path);
    }
    return path;
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path path, std::string what, Mode mode)
    : path_(std::move(path)), what_(std::move(what)) {
    std::error_code ignored;
    std::filesystem::create_directories(followLinks(path_).parent_path(), ignored);
    if (mode == Mode::Atomic) {
        path_ = followLinks(path_);  // Renaming would replace the link itself.
        draft_ = path_.string() + "." + std::to_string(std::random_device()()) + ".tmp";
    }
    file_ = Descriptor(open((draft_.empty() ? path_ : draft_).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    check(static_cast<bool>(file_));
}

OutputFile::~OutputFile() {
    if (!draft_.empty()) {
        unlink(draft_.c_str());
    }
}

void OutputFile::check(bool succeeded) const {
    if (const int error = errno; !succeeded) {
        throwSystemError("cannot write the " + what_ + " " + path_.string(), error);
    }
}

void OutputFile::write(std::string_view bytes) {
    buffer_.append(bytes);
    if (buffer_.size() >= kFileBufferSize) {
        check(writeAll(file_.get(), std::exchange(buffer_, {})));
    }
}

void OutputFile::finish() {
    check(writeAll(file_.get(), std::exchange(buffer_, {})));
    check(draft_.empty() || rename(draft_.c_str(), path_.c_str()) == 0);
    draft_.clear();
}

}  // namespace tandem
