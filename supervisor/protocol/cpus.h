// How many workers this machine has CPUs for.
#pragma once

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <string>

namespace tandem {

inline constexpr unsigned kMaxWorkers = 1024;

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

}  // namespace tandem
