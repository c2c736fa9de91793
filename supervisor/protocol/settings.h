// Values that users type, parsed the same way by the extension and by the binary.
#pragma once

#include <sched.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tandem {

inline constexpr unsigned kMaxWorkers = 1024;

/// Input that the user must correct. The process ends with exit code 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct ShardChoice {
    unsigned index = 1;  ///< From 1.
    unsigned count = 1;
};

template <typename Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc{} && end == text.end() ? std::optional(number) : std::nullopt;
}

[[noreturn]] inline void rejectValue(std::string_view source, std::string_view allowed, std::string_view text) {
    throw UsageError(std::string(source) + " must be " + std::string(allowed) + ", not \"" + std::string(text) + '"');
}

/// The whole CPUs that the quotas of this process's control groups allow, rounded up.
inline unsigned cpuQuota(const std::filesystem::path& mount = "/sys/fs/cgroup",
                         const std::filesystem::path& membership = "/proc/self/cgroup") {
    double cpus = kMaxWorkers;
    const auto limit = [&cpus](std::istream& quotaFile, std::istream& periodFile) {
        double quota = 0;
        double period = 0;
        if (quotaFile >> quota && periodFile >> period && quota > 0 && period > 0) {
            cpus = std::min(cpus, std::ceil(quota / period));
        }
    };
    std::ifstream groups(membership);
    for (std::string line; std::getline(groups, line);) {
        std::filesystem::path group = line.substr(line.find(':', line.find(':') + 1) + 1);
        for (group = group.relative_path();; group = group.parent_path()) {
            std::ifstream unified(mount / group / "cpu.max");
            limit(unified, unified);
            std::ifstream quota(mount / "cpu" / group / "cpu.cfs_quota_us");
            std::ifstream period(mount / "cpu" / group / "cpu.cfs_period_us");
            limit(quota, period);
            if (group.empty()) {
                break;
            }
        }
    }
    return static_cast<unsigned>(cpus);
}

/// What "auto" means.
inline unsigned availableCpus() {
    cpu_set_t allowed;
    const int cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : kMaxWorkers;
    return std::min(static_cast<unsigned>(cpus), cpuQuota());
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
