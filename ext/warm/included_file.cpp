#include "ext/warm/included_file.h"

#include <linux/magic.h>
#include <sys/vfs.h>

#include <chrono>

namespace tandem::warm {
namespace {

/// Returns whether the handle reads straight from a file.
bool statPlainFile(const zend_file_handle* handle, struct stat& facts) {
    if (handle->type == ZEND_HANDLE_FP) {
        return fstat(fileno(handle->handle.fp), &facts) == 0;
    }
    if (handle->type != ZEND_HANDLE_STREAM ||
        handle->handle.stream.reader != reinterpret_cast<zend_stream_reader_t>(_php_stream_read)) {
        return false;
    }
    auto* stream = static_cast<php_stream*>(handle->handle.stream.handle);
    php_stream_statbuf buffer;
    if (stream->wrapper != &php_plain_files_wrapper || php_stream_stat(stream, &buffer) != 0) {
        return false;
    }
    facts = buffer.sb;
    return true;
}

}  // namespace

std::optional<IncludedFile> IncludedFile::opened(const zend_file_handle* handle) {
    IncludedFile file;
    if (handle->opened_path == nullptr || !statPlainFile(handle, file.facts) || !S_ISREG(file.facts.st_mode) ||
        file.facts.st_size == 0) {
        return std::nullopt;
    }
    strlcpy(file.realPath.data(), ZSTR_VAL(handle->opened_path), file.realPath.size());
    return file;
}

std::optional<IncludedFile> IncludedFile::named(const zend_string* name) {
    const std::string_view given = view(name);
    const std::size_t slash = given.rfind('/');
    if (!given.starts_with('/') || slash == 0 || given.size() >= MAXPATHLEN ||
        (PG(open_basedir) != nullptr && *PG(open_basedir) != '\0') ||
        php_stream_locate_url_wrapper(ZSTR_VAL(name), nullptr, 0) != &php_plain_files_wrapper) {
        return std::nullopt;
    }
    std::array<char, MAXPATHLEN> folder;
    folder[given.copy(folder.data(), slash)] = '\0';
    IncludedFile file;
    if (tsrm_realpath(folder.data(), file.realPath.data()) == nullptr ||
        strlcat(file.realPath.data(), ZSTR_VAL(name) + slash, file.realPath.size()) >= file.realPath.size() ||
        lstat(file.realPath.data(), &file.facts) != 0 || !S_ISREG(file.facts.st_mode) ||
        (file.facts.st_mode & (S_IRUSR | S_IRGRP | S_IROTH)) != (S_IRUSR | S_IRGRP | S_IROTH)) {
        return std::nullopt;
    }
    return file;
}

bool IncludedFile::isLocal() const {
    constexpr std::array<std::uint32_t, 5> kLocal{BTRFS_SUPER_MAGIC, EXT4_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC,
                                                  TMPFS_MAGIC, XFS_SUPER_MAGIC};
    struct statfs system {};
    return statfs(realPath.data(), &system) == 0 &&
           std::ranges::find(kLocal, static_cast<std::uint32_t>(system.f_type)) != kLocal.end();
}

bool IncludedFile::isTooNew() const {
    namespace time = std::chrono;
    const timespec changed = facts.st_ctim;
    // Some file systems count in steps of one or two seconds.
    const time::milliseconds longestTick(changed.tv_nsec == 0 ? 2100 : 100);
    return time::system_clock::now().time_since_epoch() <
           time::seconds(changed.tv_sec) + time::nanoseconds(changed.tv_nsec) + longestTick;
}

}  // namespace tandem::warm
