#include "supervisor/results/recording.h"

#include <algorithm>
#include <cerrno>

#include "supervisor/protocol/message.h"
#include "supervisor/protocol/system_error.h"
#include "supervisor/results/messages.h"

namespace tandem {
namespace {

constexpr std::string_view kRecordingName = "tandem recording ";
constexpr std::string_view kRecordingMagic = "tandem recording 1\n";
constexpr std::string_view kTrailerMagic = "complete";
constexpr std::size_t kTrailerSize = kTrailerMagic.size() + sizeof(std::uint64_t);
constexpr std::size_t kRecordingReadSize = std::size_t{64} << 10;

std::string trailerFor(std::uint64_t checksum) {
    return std::string(kTrailerMagic).append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
}

/// Up to `count` bytes.
std::string readBytes(std::istream& file, std::uint64_t count) {
    std::string bytes(std::min<std::uint64_t>(count, kRecordingReadSize), '\0');
    file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    bytes.resize(static_cast<std::size_t>(file.gcount()));
    return bytes;
}

/// Calls `consume` with the bytes from `begin` to `end`, piece by piece.
template <typename Consume>
void readRange(std::istream& file, std::uint64_t begin, std::uint64_t end, const Consume& consume) {
    for (file.seekg(static_cast<std::streamoff>(begin)); begin < end;) {
        const std::string bytes = readBytes(file, end - begin);
        if (bytes.empty()) {
            throw ProtocolError("unreadable");
        }
        begin += bytes.size();
        consume(bytes);
    }
}

/// Checks the first line, the trailer and the checksum, and returns where the trailer begins.
std::uint64_t checkEnvelope(std::istream& file, const std::string& path) {
    const std::string magic = readBytes(file, kRecordingMagic.size());
    if (!kRecordingMagic.starts_with(magic)) {
        throw std::runtime_error(magic.starts_with(kRecordingName)
                                     ? "the recording " + path + " has a format version that this Tandem does not read"
                                     : path + " is not a recording; make one with --parallel-record");
    }
    file.clear();
    const std::streamoff size = file.seekg(0, std::ios::end).tellg();
    const std::streamoff end = size - static_cast<std::streamoff>(kTrailerSize);
    const std::string trailer = end < std::ssize(kRecordingMagic) ? "" : readBytes(file.seekg(end), kTrailerSize);
    if (!trailer.starts_with(kTrailerMagic)) {
        throw std::runtime_error("the recording " + path + " is cut short: its run, or copying it, did not finish");
    }
    std::uint64_t checksum = kHashSeed;
    readRange(file, 0, end, [&](std::string_view bytes) { checksum = stableHash(bytes, checksum); });
    if (trailer != trailerFor(checksum)) {
        throw ProtocolError("wrong checksum");
    }
    return end;
}

/// Builds a Recording from the frames of its file.
class RecordingScanner {
public:
    explicit RecordingScanner(Recording& recording) : recording_(&recording) {}

    [[nodiscard]] bool ended() const { return due_ == Due::Nothing; }

    void take(Frame frame) {
        const std::uint64_t begin = std::exchange(offset_, offset_ + kFrameHeaderSize + frame.payload.size());
        if (frame.type != FrameType::Message) {
            advance(due_ == Due::Frames || due_ == Due::FramesOrEnd,
                    frame.type == FrameType::PartEnd ? Due::Part : Due::Frames);
            return;
        }
        const Json message = parseMessage(frame.payload);
        if (message.at("type") == "recording") {
            advance(due_ == Due::Header, Due::FramesOrEnd);
            readHeader(message);
        } else if (message.at("type") == "part") {
            advance(due_ == Due::Part, Due::FramesOrEnd);
            recording_->slices.push_back(
                {readPart(message), {message.at("seconds"), message.at("whole")}, sliceBegin_, begin - sliceBegin_});
        } else {
            advance(due_ == Due::FramesOrEnd && message.at("type") == "end", Due::Nothing);
            recording_->outcome = readOutcome(message);
            recording_->stopped = message.at("stopped");
        }
        sliceBegin_ = offset_;
    }

private:
    enum class Due : std::uint8_t { Header, FramesOrEnd, Frames, Part, Nothing };

    void advance(bool allowed, Due next) {
        if (!allowed) {
            throw ProtocolError("a frame out of place");
        }
        due_ = next;
    }

    void readHeader(const Json& message) {
        recording_->header = {message.at("root"), message.at("identity"), readShard(message.at("shard")),
                              message.at("suite")};
    }

    Recording* recording_;
    Due due_ = Due::Header;
    std::uint64_t offset_ = kRecordingMagic.size();
    std::uint64_t sliceBegin_ = 0;
};

}  // namespace

std::uint64_t suiteDigest(const std::vector<Part>& parts) {
    std::map<std::string_view, std::pair<std::uint64_t, std::uint64_t>> keys;
    for (const Part& part : parts) {
        keys[part.key].first += part.tests;
        keys[part.key].second += part.digest;
    }
    std::uint64_t digest = kHashSeed;
    for (const auto& [key, sums] : keys) {
        std::string entry;
        putString(entry, key);
        putNumber(entry, sums.first);
        putNumber(entry, sums.second);
        digest = stableHash(entry, digest);
    }
    return digest;
}

RecordingWriter::RecordingWriter(const std::string& path) : file_(path, "recording", OutputFile::Mode::InPlace) {}

void RecordingWriter::addFrames(std::string_view frames) {
    checksum_ = stableHash(frames, checksum_);
    file_.write(frames);
}

void RecordingWriter::addMessage(const Json& message) {
    addFrames(messageFrame(message));
}

void RecordingWriter::begin(const RecordingHeader& header) {
    addFrames(kRecordingMagic);
    addMessage({{"type", "recording"},
                {"root", header.root},
                {"identity", header.identity},
                {"shard", {{"index", header.shard.index}, {"count", header.shard.count}}},
                {"suite", header.suite}});
}

void RecordingWriter::endPart(const Part& part, PartTime time) {
    addMessage({{"type", "part"},
                {"key", part.key},
                {"first", part.first},
                {"tests", part.tests},
                {"digest", part.digest},
                {"spec", specOf(part)},
                {"seconds", time.seconds},
                {"whole", time.whole}});
}

void RecordingWriter::finish(const Outcome& outcome, bool stopped) {
    Json message = endMessage(outcome);
    message["stopped"] = stopped;
    addMessage(message);
    file_.write(trailerFor(checksum_));
    file_.finish();
}

Recording readRecording(std::istream& file, const std::string& path) {
    const auto damaged = [&] {
        return std::runtime_error("the recording " + path + " is damaged; copy or make it again");
    };
    Recording recording;
    recording.path = path;
    RecordingScanner scanner(recording);
    FrameParser parser;
    try {
        readRange(file, kRecordingMagic.size(), checkEnvelope(file, path), [&](std::string_view bytes) {
            parser.feed(bytes);
            while (const auto frame = parser.next()) {
                scanner.take(*frame);
            }
        });
    } catch (const ProtocolError&) {
        throw damaged();
    } catch (const Json::exception&) {
        throw damaged();
    }
    if (!scanner.ended() || parser.midFrame()) {
        throw damaged();
    }
    return recording;
}

Recording readRecording(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    const int error = file ? EISDIR : errno;
    if (std::error_code ignored; !file || std::filesystem::is_directory(path, ignored)) {
        throwSystemError("cannot read the recording " + path, error);
    }
    return readRecording(file, path);
}

SliceReader::SliceReader(const Recording& recording, const Recording::Slice& slice)
    : path_(recording.path), file_(path_, std::ios::binary), left_(slice.size) {
    file_.seekg(static_cast<std::streamoff>(slice.offset));
}

std::string SliceReader::read() {
    const std::string bytes = readBytes(file_, left_);
    left_ -= bytes.size();
    parser_.feed(bytes);
    std::string frames;
    while (const auto frame = parser_.next()) {
        putFrame(frames, frame->type, frame->payload);
    }
    if (bytes.empty() || (done() && parser_.midFrame())) {
        throw std::runtime_error("the recording " + path_ + " changed during the merge");
    }
    return frames;
}

}  // namespace tandem
