// Writes a file that outlives the run.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "supervisor/process/pinned.h"
#include "supervisor/protocol/descriptor.h"

namespace tandem {

/// Its folders are made as needed. Errors are thrown as "cannot write the `what` PATH".
class OutputFile : Pinned {
public:
    enum class Mode : std::uint8_t {
        InPlace,  ///< The old content is gone at once.
        Atomic,   ///< Readers see the old content until finish(), and then all of the new.
    };

    OutputFile(std::filesystem::path path, std::string what, Mode mode);
    ~OutputFile();

    void write(std::string_view bytes);
    void finish();

private:
    void check(bool succeeded) const;

    std::filesystem::path path_;
    std::filesystem::path draft_;
    std::string what_;
    Descriptor file_;
    std::string buffer_;
};

}  // namespace tandem
