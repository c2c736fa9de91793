// Recordings: a run's frames in a file, for `tandem merge`. See docs/formats.md.
#pragma once

#include <cstdint>
#include <fstream>
#include <istream>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>
#include "supervisor/protocol/frame.h"
#include "supervisor/protocol/hash.h"
#include "supervisor/protocol/settings.h"
#include "supervisor/results/outcome.h"
#include "supervisor/results/output_file.h"
#include "supervisor/results/timeline.h"
#include "supervisor/schedule/plan.h"

namespace tandem {

/// Stands for the keys of a whole suite and their tests, whatever their order and slices.
std::uint64_t suiteDigest(const std::vector<Part>& parts);

struct RecordingHeader {
    std::string root;
    std::map<std::string, std::string> identity;
    ShardChoice shard;
    std::uint64_t suite = 0;
};

class RecordingWriter {
public:
    /// Empties the file at once, so that an older recording cannot be taken for this run's.
    explicit RecordingWriter(const std::string& path);

    void begin(const RecordingHeader& header);
    void addFrames(std::string_view frames);
    /// Follows the PartEnd of each part.
    void endPart(const Part& part, PartTime time);
    /// Without this, the file counts as cut. `stopped` means that a halt kept some part from running to its end.
    void finish(const Outcome& outcome, bool stopped);

private:
    void addMessage(const nlohmann::json& message);

    OutputFile file_;
    std::uint64_t checksum_ = kHashSeed;
};

/// All of a recording but its frames.
struct Recording {
    struct Slice {
        Part part;
        PartTime time;
        std::uint64_t offset = 0;  ///< Of its frames in the file.
        std::uint64_t size = 0;
    };

    std::string path;
    RecordingHeader header;
    std::vector<Slice> slices;
    Outcome outcome;
    bool stopped = false;
};

/// Reads through a recording and checks it. Throws, naming `path`, if it is cut, damaged or something else.
Recording readRecording(std::istream& file, const std::string& path);
Recording readRecording(const std::string& path);

/// Reads the frames of one slice, a few at a time.
class SliceReader {
public:
    SliceReader(const Recording& recording, const Recording::Slice& slice);

    [[nodiscard]] bool done() const { return left_ == 0; }
    /// Some whole frames; perhaps none, in the middle of a large one.
    std::string read();

private:
    std::string path_;
    std::ifstream file_;
    std::uint64_t left_;
    FrameParser parser_;
};

}  // namespace tandem
