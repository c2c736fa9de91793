// Finds out which file an `include` means, and what state it is in.
#pragma once

#include "ext/engine/zend.h"

namespace tandem::warm {

/// It has no destructor, since PHP may bail out past it.
struct IncludedFile {
    /// From an open handle. Nothing unless PHP reads a regular file itself, through no wrapper or filter.
    static std::optional<IncludedFile> opened(const zend_file_handle* handle);

    /// The same without opening it, which takes one system call instead of four. Nothing if PHP could find another
    /// file under that name, or could be refused.
    static std::optional<IncludedFile> named(const zend_string* name);

    /// Whether its state is current without opening it, which a network file system does not promise.
    [[nodiscard]] bool isLocal() const;

    /// Whether its next version could get the same ctime.
    [[nodiscard]] bool isTooNew() const;

    [[nodiscard]] std::string_view path() const { return realPath.data(); }

    std::array<char, MAXPATHLEN> realPath;
    struct stat facts;
};

}  // namespace tandem::warm
