// Timings on disk. See docs/formats.md.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "supervisor/results/timeline.h"
#include "supervisor/schedule/timings.h"

namespace tandem {

/// A missing or empty file holds no timings. Throws, naming the file, if it is damaged or of another version.
Timings readTimings(const std::filesystem::path& path);
void writeTimings(const std::filesystem::path& path, const Timings& timings);

/// Updates the keys all of whose parts ran whole. Returns whether there were any.
bool updateTimings(Timings& timings, const std::vector<Part>& parts, const std::vector<PartTime>& times);

/// A project's own timings, which are only a cache, and the file that the user named. Either may be absent.
class TimingsStore {
public:
    using Say = std::function<void(const std::string&)>;

    /// A shard throws if it cannot read the `shared` file, and never writes it.
    TimingsStore(const std::filesystem::path& stateFolder, const std::filesystem::path& shared, bool isShard, Say say);

    [[nodiscard]] const Timings& shared() const { return shared_; }
    /// The project's own timings, and the shared ones for keys that it lacks.
    [[nodiscard]] Timings combined() const;
    void save(const std::vector<Part>& parts, const std::vector<PartTime>& times, bool locallyToo = true);

private:
    std::filesystem::path localPath_;
    std::filesystem::path sharedPath_;  ///< Empty unless it is to be written.
    Say say_;
    Timings local_;
    Timings shared_;
};

}  // namespace tandem
