#include <gtest/gtest.h>

#include "supervisor/protocol/settings.h"
#include "tests/unit/support/files.h"

namespace tandem {
namespace {

class CpuQuota : public testing::Test {
protected:
    void putVersionOne(const std::string& group, const std::string& quota, const std::string& period = "100000") {
        put("cpu/" + group + "/cpu.cfs_quota_us", quota);
        put("cpu/" + group + "/cpu.cfs_period_us", period);
    }

    void putVersionTwo(const std::string& group, const std::string& limit) { put(group + "/cpu.max", limit); }

    void put(const std::string& name, const std::string& line) {
        const std::filesystem::path file = folder / ("mount/" + name);
        std::filesystem::create_directories(file.parent_path());
        putContent(file, line + '\n');
    }

    unsigned quotaOf(const std::string& membership) {
        return cpuQuota(folder / "mount", putContent(folder / "membership", membership));
    }

    ScratchFolder folder;
};

TEST_F(CpuQuota, ComesFromVersionOne) {
    putVersionOne("docker/app", "150000", "50000");
    EXPECT_EQ(quotaOf("5:memory:/elsewhere\n4:cpu,cpuacct:/docker/app\n0::/\n"), 3U);
}

TEST_F(CpuQuota, ComesFromVersionTwo) {
    putVersionTwo("system.slice/app:1.scope", "200000 50000");
    EXPECT_EQ(quotaOf("0::/system.slice/app:1.scope\n"), 4U);
}

TEST_F(CpuQuota, ComesFromTheTopInAContainerThatSeesOnlyItsOwnGroup) {
    putVersionOne("", "300000");
    EXPECT_EQ(quotaOf("4:cpu,cpuacct:/docker/app\n"), 3U);
    putVersionTwo("", "200000 100000");
    EXPECT_EQ(quotaOf("0::/\n"), 2U);
}

TEST_F(CpuQuota, IsTheLeastOfAGroupAndThoseAboveIt) {
    putVersionTwo("pod", "800000 100000");
    putVersionTwo("pod/app", "300000 100000");
    putVersionTwo("pod/app/open", "max 100000");
    putVersionTwo("pod/app/wide", "500000 100000");
    putVersionTwo("pod/app/narrow", "100000 100000");
    EXPECT_EQ(quotaOf("0::/pod\n"), 8U);
    EXPECT_EQ(quotaOf("0::/pod/app/open\n"), 3U);
    EXPECT_EQ(quotaOf("0::/pod/app/wide\n"), 3U);
    EXPECT_EQ(quotaOf("0::/pod/app/narrow\n"), 1U);
}

TEST_F(CpuQuota, RoundsAFractionUp) {
    putVersionTwo("small", "1000 100000");
    putVersionOne("large", "210000");
    EXPECT_EQ(quotaOf("0::/small\n"), 1U);
    EXPECT_EQ(quotaOf("4:cpu:/large\n"), 3U);
}

TEST_F(CpuQuota, LimitsNothingWhenUnlimitedOrUnreadable) {
    putVersionOne("app", "-1");
    for (const char* limit : {"max 100000", "", "100000", "100000 0", "0 100000", "999999999999999 1000"}) {
        putVersionTwo("app", limit);
        EXPECT_EQ(quotaOf("4:cpu:/app\n0::/app\n"), kMaxWorkers) << limit;
    }
}

TEST_F(CpuQuota, LimitsNothingWhenFilesAreMissing) {
    EXPECT_EQ(cpuQuota(folder / "mount", folder / "missing"), kMaxWorkers);
    EXPECT_EQ(quotaOf("0::/app\n"), kMaxWorkers);
    put("cpu/app/cpu.cfs_quota_us", "100000");
    EXPECT_EQ(quotaOf("4:cpu:/app\n"), kMaxWorkers);
}

}  // namespace
}  // namespace tandem
