#include "supervisor/run/run_files.h"

#include "supervisor/results/history.h"
#include "supervisor/results/state_folder.h"
#include "supervisor/results/trace.h"

namespace tandem {

RunFiles::RunFiles(RunState& run) : run_(run) {
    if (!run.settings.record.empty()) {
        recording_.emplace(run.settings.record);
    }
    if (!run.settings.trace.empty()) {
        trace_.emplace(run.settings.trace, "trace", OutputFile::Mode::InPlace);
    }
}

const TimingsStore& RunFiles::open() {
    const Settings& settings = run_.settings;
    if (recording_) {
        recording_->begin(
            {settings.root, run_.plan.identity, settings.shard.value_or(ShardChoice{}), suiteDigest(run_.plan.parts)});
    }
    return timings_.emplace(stateFolder(settings.root, run_.plan.cacheDirectory), settings.timings,
                            settings.shard.has_value(), run_.say);
}

void RunFiles::record(const SuiteOrder::Release& release) {
    if (recording_) {
        recording_->addFrames(release.frames);
        if (release.endsPart) {
            recording_->endPart(run_.plan.parts[release.part], run_.timeline.parts[release.part]);
        }
    }
}

void RunFiles::saveState() {
    if (!timings_ || run_.units.empty()) {
        return;
    }
    const auto folder = stateFolder(run_.settings.root, run_.plan.cacheDirectory);
    // With a worker for every unit there is no schedule to improve, and a lone unit has no other to blame for a
    // failure.
    std::error_code unreadable;
    const bool worthKeeping = run_.units.size() > run_.settings.workers ||
                              (run_.units.size() > 1 && !run_.timeline.failedTests.empty()) ||
                              std::filesystem::exists(folder, unreadable);
    timings_->save(run_.plan.parts, run_.timeline.parts, worthKeeping);
    timings_.reset();
    try {
        if (worthKeeping && run_.plan.runner == Runner::Phpunit && !folder.empty()) {
            writeHistory(folder, run_.plan, run_.timeline);
        }
    } catch (const std::runtime_error&) {
        return;  // A read-only cache is no reason to disturb a run.
    }
}

std::vector<std::string> RunFiles::finish(std::size_t slots, bool failed) {
    try {
        if (recording_ && run_.order && !failed) {
            recording_->finish(run_.outcome, run_.cutShort);
        }
        if (trace_) {
            writeTrace(*trace_, run_.plan, run_.timeline, slots);
        }
    } catch (const std::runtime_error& error) {
        run_.outcome.faults.push_back("The run " + std::string(error.what()) + ".");
    }
    if (!trace_ || !run_.order || failed) {
        return {};
    }
    return summariseTrace(run_.plan, run_.units, run_.timeline, slots);
}

}  // namespace tandem
