#include "supervisor/run/merge.h"

#include "supervisor/protocol/say.h"
#include "supervisor/results/state_folder.h"
#include "supervisor/results/text.h"
#include "supervisor/results/timings_file.h"

namespace tandem {

Merge::Merge(const std::vector<std::string>& paths, Settings settings, Sink& sink)
    : settings_(std::move(settings)), sink_(&sink) {
    for (const std::string& path : paths) {
        recordings_.push_back(readRecording(path));
    }
}

const std::vector<RecordedClass>& Merge::accept(const Plan& plan) {
    classes_ = matchRecordings(plan, recordings_);
    std::vector<PartTime> times;
    for (const RecordedClass& recorded : classes_) {
        PartTime& sum = times.emplace_back(PartTime{0, true});
        for (std::size_t slice = 0; slice < recorded.slices; ++slice) {
            const PartTime time = recording(recorded).slices[recorded.firstSlice + slice].time;
            sum = {sum.seconds + time.seconds, sum.whole && time.whole};
        }
    }
    TimingsStore(stateFolder(settings_.root, plan.cacheDirectory), settings_.timings, false, sayOnStderr)
        .save(plan.parts, times);
    return classes_;
}

void Merge::begin() {
    begun_ = true;
    advance();
}

void Merge::halt() {
    halted_ = true;
    begin();
}

void Merge::advance() {
    while (begun_ && !ended_ && !sink_->full() && class_ < classes_.size()) {
        const RecordedClass& recorded = classes_[class_];
        if (!reader_ && !halted_) {
            reader_.emplace(recording(recorded), recording(recorded).slices[recorded.firstSlice + slice_]);
        }
        std::string frames;
        if (reader_) {
            frames = reader_->read();
        } else {
            putFrame(frames, FrameType::PartEnd);
        }
        sink_->take(class_, frames);
        if (!reader_ || reader_->done()) {
            reader_.reset();
            slice_ = (slice_ + 1) % recorded.slices;
            class_ += slice_ == 0 ? 1 : 0;
        }
    }
    if (begun_ && !ended_ && class_ == classes_.size()) {
        finish();
    }
}

void Merge::finish() {
    Outcome outcome;
    for (const Recording& each : recordings_) {
        for (const std::string& fault : each.outcome.faults) {
            outcome.faults.push_back("In " + each.path + ": " + fault);
        }
        outcome.exits.insert(outcome.exits.end(), each.outcome.exits.begin(), each.outcome.exits.end());
    }
    ended_ = true;
    sink_->end(outcome);
}

void Merge::fail(const std::string& message) {
    if (!std::exchange(ended_, true)) {
        sink_->error(message);
        sink_->end({});
    }
}

}  // namespace tandem
