// Files and errors, as tests need them.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "supervisor/process/pinned.h"

namespace tandem {

/// A fresh folder, with a space and an accent in its name, that is gone after the test.
class ScratchFolder : Pinned {
public:
    ScratchFolder() : path_(std::filesystem::temp_directory_path() / "tandem é-XXXXXX") {
        if (mkdtemp(path_.data()) == nullptr) {
            throw std::runtime_error("cannot make " + path_);
        }
    }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::string& path() const { return path_; }
    std::string operator/(const std::string& name) const { return path_ + "/" + name; }

private:
    std::string path_;
};

inline std::string contentOf(const std::string& path) {
    std::ostringstream content;
    content << std::ifstream(path).rdbuf();
    return content.str();
}

inline std::string putContent(const std::string& path, const std::string& content) {
    std::ofstream(path) << content;
    return path;
}

inline std::string samplePath(const std::string& name) {
    return TANDEM_SOURCE_DIR "/tests/unit/fixtures/" + name;
}

/// The text of what `action` throws, or nothing.
template <typename Action>
std::string thrownBy(const Action& action) {
    try {
        action();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return {};
}

}  // namespace tandem
