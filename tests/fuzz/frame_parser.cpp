// Feeds any bytes to all that parses frames: the parser, steps, messages, a worker's job, and the recording reader.
#include <cstdlib>
#include <sstream>

#include "supervisor/results/matching.h"
#include "supervisor/results/messages.h"
#include "supervisor/run/job.h"

namespace tandem {
namespace {

/// The frames up to the first corrupt header.
std::vector<std::pair<FrameType, std::string>> framesOf(std::string_view bytes, std::size_t chunk) {
    std::vector<std::pair<FrameType, std::string>> frames;
    try {
        FrameParser parser;
        for (std::size_t offset = 0; offset < bytes.size(); offset += chunk) {
            parser.feed(bytes.substr(offset, chunk));
            while (const auto frame = parser.next()) {
                frames.emplace_back(frame->type, frame->payload);
            }
        }
    } catch (const ProtocolError&) {
        return frames;
    }
    return frames;
}

/// Whatever a worker sends, each part ends. A frame that is out of place is a crash, as in a run.
void fuzzJob(const std::vector<std::pair<FrameType, std::string>>& frames) {
    RunState run;
    run.say = [](const std::string& /*message*/) {};
    run.plan.parts = {{"A", "", 0, 0, 3}, {"B", "", 0, 2, 1}};
    run.units = gatherUnits(run.plan.parts, {0, 1}, {1, 1});
    run.timeline.parts.resize(2);
    run.spool = std::make_unique<Spool>("/nowhere");
    run.order = std::make_unique<SuiteOrder>(*run.spool, run.units[0].parts);
    Job job(run, 0, 1);
    for (const auto& [type, payload] : frames) {
        try {
            type == FrameType::Message ? static_cast<void>(parseMessage(payload)) : job.take({type, payload}, 1);
        } catch (const ProtocolError& error) {
            if (job.inPart()) {
                job.crash({error.what(), payload, payload.size() % 2 == 0});
            }
        }
    }
    job.giveUp();
    while (run.order->release()) {
    }
    if (!run.order->exhausted()) {
        std::abort();
    }
}

void fuzzRecording(const std::string& bytes) {
    try {
        std::istringstream file(bytes);
        matchRecordings({.parts = {{"A", "", 0, 0, 2, 10}}}, {readRecording(file, "input")});
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace
}  // namespace tandem

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    const auto frames = tandem::framesOf(bytes, size + 1);
    if (frames != tandem::framesOf(bytes, size % 7 + 1)) {
        std::abort();
    }
    tandem::fuzzJob(frames);
    tandem::fuzzRecording(bytes);

    // With a right checksum, the input gets past the envelope.
    const std::string body = "tandem recording 1\n" + bytes;
    const std::uint64_t checksum = tandem::stableHash(body);
    tandem::fuzzRecording(body + "complete" + std::string(reinterpret_cast<const char*>(&checksum), sizeof checksum));
    return 0;
}
