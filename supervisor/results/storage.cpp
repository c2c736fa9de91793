#include "supervisor/results/storage.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "supervisor/process/system_error.h"
#include "supervisor/protocol/hash.h"
#include "supervisor/protocol/settings.h"

namespace tandem {
namespace {

constexpr std::size_t kFileBufferSize = std::size_t{64} << 10;

std::filesystem::path absoluteVariable(const char* name) {
    const std::string value = environmentValue(name);
    return value.starts_with('/') ? value : "";
}

}  // namespace

std::filesystem::path stateFolder(const std::string& root, const std::string& cacheDirectory) {
    if (!cacheDirectory.empty()) {
        return std::filesystem::path(cacheDirectory) / "tandem";
    }
    std::filesystem::path cache = absoluteVariable("XDG_CACHE_HOME");
    if (cache.empty() && !absoluteVariable("HOME").empty()) {
        cache = absoluteVariable("HOME") / ".cache";
    }
    std::ostringstream hash;
    hash << std::hex << stableHash(root);
    return cache.empty() || root.empty() ? "" : cache / "tandem" / hash.str();
}

OutputFile::OutputFile(std::filesystem::path path, std::string what, Mode mode)
    : path_(std::move(path)), what_(std::move(what)) {
    std::error_code ignored;
    std::filesystem::create_directories(path_.parent_path(), ignored);
    if (mode == Mode::Atomic) {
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

std::string jsonText(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

nlohmann::json readVersioned(const std::filesystem::path& path, int version) {
    std::ifstream file(path);
    if (!file || std::filesystem::is_directory(path)) {
        throw std::runtime_error("cannot be read");
    }
    nlohmann::json content = nlohmann::json::parse(file, nullptr, false);
    if (!content.is_object() || !content["version"].is_number_integer()) {
        throw std::runtime_error("is damaged");
    }
    if (content["version"] != version) {
        throw std::runtime_error("has format version " + content["version"].dump() +
                                 ", but this Tandem reads version " + std::to_string(version));
    }
    return content;
}

}  // namespace tandem
