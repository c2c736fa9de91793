// Values that users type, parsed the same way by the extension and by the binary.
#pragma once

#include <charconv>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include "supervisor/protocol/cpus.h"

namespace tandem {

/// Input that the user must correct. The process ends with exit code 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct ShardChoice {
    unsigned index = 1;  ///< From 1.
    unsigned count = 1;
};

/// Empty if the variable is not set.
inline std::string environmentValue(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc{} && end == text.end() ? std::optional(number) : std::nullopt;
}

[[noreturn]] inline void rejectValue(std::string_view source, std::string_view allowed, std::string_view text) {
    throw UsageError(std::string(source) + " must be " + std::string(allowed) + ", not \"" + std::string(text) + '"');
}

/// In all of these, `source` names the option or variable for the error message.
inline unsigned parseWorkers(std::string_view source, std::string_view text) {
    const auto workers = text == "auto" ? availableCpus() : parseNumber<unsigned>(text);
    if (!workers || *workers < 1 || *workers > kMaxWorkers) {
        rejectValue(source, "a number of workers from 1 to 1024, or \"auto\"", text);
    }
    return *workers;
}

inline unsigned parseCount(std::string_view source, std::string_view text) {
    const auto count = parseNumber<unsigned>(text);
    if (!count || *count < 1) {
        rejectValue(source, "a whole number of at least 1", text);
    }
    return *count;
}

inline double parseSeconds(std::string_view source, std::string_view text) {
    const auto seconds = parseNumber<double>(text);
    if (!seconds || !(*seconds > 0) || *seconds > 1e9) {
        rejectValue(source, "a number of seconds above 0", text);
    }
    return *seconds;
}

/// Returns an absolute path.
inline std::string parsePath(std::string_view source, std::string_view text) {
    if (text.empty()) {
        rejectValue(source, "the name of a file", text);
    }
    return std::filesystem::absolute(text);
}

inline ShardChoice parseShard(std::string_view source, std::string_view text) {
    const std::size_t slash = text.find('/');
    const auto index = parseNumber<unsigned>(text.substr(0, slash));
    const auto count = slash == std::string_view::npos ? std::nullopt : parseNumber<unsigned>(text.substr(slash + 1));
    if (!index || !count || *index < 1 || *index > *count) {
        rejectValue(source, "I/N with I from 1 to N, such as 2/8", text);
    }
    return {*index, *count};
}

}  // namespace tandem
