#include "supervisor/exec/line_dialect.h"

#include "supervisor/exec/reply.h"
#include "supervisor/process/channel.h"
#include "supervisor/protocol/ends.h"
#include "supervisor/protocol/monotonic.h"
#include "supervisor/protocol/step.h"
#include "supervisor/results/text.h"

namespace tandem {
namespace {

constexpr std::size_t kLongestLine = std::size_t{64} << 20;
constexpr std::size_t kQuotedBytes = 200;

std::string describeListDifference(const std::vector<NamePath>& first, const std::vector<NamePath>& later) {
    const auto place = static_cast<std::size_t>(std::ranges::mismatch(first, later).in1 - first.begin());
    const auto name = [place](const std::vector<NamePath>& units) {
        return place < units.size() ? '"' + printable(joinNames(units[place])) + '"' : "missing";
    };
    return "workers listed different units: unit " + std::to_string(place) + " is " + name(first) + " in one and " +
           name(later) + " in another. Every worker must list the same units in the same order.";
}

class LineConnection : public Connection {
public:
    LineConnection(Loop& loop, WorkerListener& listener, ListedSuite& suite, const LineDialect::Callbacks& callbacks)
        : listener_(listener),
          suite_(suite),
          callbacks_(callbacks),
          // Reading the writing end of a pipe only notices that the worker has closed the other.
          commands_(loop, std::move(commandPipe_.writing), [this] { commands_.read(); }),
          replies_(loop, std::move(replyPipe_.reading), [this] { listener_.guard([this] { receive(); }); }) {}

    std::pair<Descriptor, Descriptor> takeWorkerEnds() override {
        return {std::move(commandPipe_.reading), std::move(replyPipe_.writing)};
    }

    void run(const Plan& plan, const Assignment& assignment) override {
        const std::size_t unit = assignment.parts.front();
        unit_ = unit;
        // After a crash the unit starts over, but what failed the first time still counts.
        std::erase_if(suite_.results[unit], [](const TestResult& result) { return !result.red(); });
        reported_ = false;
        lastReply_ = monotonicNanoseconds();

        std::string part;
        putNumber(part, unit);
        listener_.frame({FrameType::PartBegin, part});
        std::string step;
        StepBegin{StepKind::Test, 0, lastReply_, plan.parts[unit].key}.put(step);
        listener_.frame({FrameType::StepBegin, step});
        commands_.write(R"({"type":"run","unit":)" + std::to_string(unit) + "}\n");
    }

    void stop() override {
        stopWanted_ = true;
        // A worker that is still starting has yet to show that it lists the same units.
        if (ready_) {
            commands_.write("{\"type\":\"stop\"}\n");
            listener_.stopping({});
        }
    }

    void drain() override {
        for (std::size_t left = collecting_ ? 0 : replies_.available(); left > 0;) {
            left -= std::clamp<std::size_t>(receive(), 1, left);
        }
    }

private:
    /// Reads once and handles the lines that are complete. Returns how many bytes came.
    std::size_t receive() {
        const std::string bytes(replies_.read());
        for (std::string_view rest = bytes; !rest.empty() && !broken_;) {
            const std::size_t end = rest.find('\n');
            line_.append(rest.substr(0, end));
            if (line_.size() > kLongestLine) {
                rejectLine("it is longer than 64 MiB");
            } else if (end == std::string_view::npos) {
                break;
            } else {
                handleLine();
                rest.remove_prefix(end + 1);
            }
        }
        return bytes.size();
    }

    void handleLine() {
        try {
            if (line_.find_first_not_of(" \t\r") != std::string::npos) {
                std::visit([this](auto reply) { handle(std::move(reply)); }, parseReply(line_));
            }
        } catch (const MalformedLine& error) {
            rejectLine(error.what());
        }
        line_.clear();
    }

    void handle(ReadyReply ready) {
        if (std::exchange(ready_, true)) {
            throw MalformedLine("the worker was ready already");
        }
        if (suite_.units.empty()) {
            if (ready.units.empty()) {
                return giveUp("a worker listed no units. Check that its command finds the tests.");
            }
            suite_.units = std::move(ready.units);
            suite_.results.resize(suite_.units.size());
            callbacks_.listed();
        } else if (ready.units != suite_.units) {
            return giveUp(describeListDifference(suite_.units, ready.units));
        }
        listener_.ready();
        if (stopWanted_) {
            stop();
        }
    }

    void handle(TestResult test) {
        const std::size_t unit = runningUnit();
        const NamePath& path = suite_.units[unit];
        const bool namedAsUnit = test.path.back() == path.back();
        test.path.insert(test.path.begin(), path.begin(), path.end() - (namedAsUnit ? 1 : 0));
        const std::uint64_t now = monotonicNanoseconds();
        test.seconds = static_cast<double>(now - std::exchange(lastReply_, now)) / 1e9;
        suite_.results[unit].push_back(std::move(test));
        reported_ = true;
    }

    void handle(DoneReply /*done*/) {
        const std::size_t unit = runningUnit();
        std::vector<TestResult>& results = suite_.results[unit];
        if (!reported_) {
            results.push_back({suite_.units[unit], Verdict::Error, R"(The worker sent "done" without any "test".)"});
        }
        collecting_ = true;
        listener_.collectOutput();
        collecting_ = false;

        unit_.reset();
        std::string step;
        StepEnd{std::ranges::any_of(results, &TestResult::red), false, monotonicNanoseconds()}.put(step);
        listener_.frame({FrameType::StepEnd, step});
        listener_.frame({FrameType::PartEnd, {}});
        listener_.done();
    }

    [[nodiscard]] std::size_t runningUnit() const {
        if (!unit_) {
            throw MalformedLine("the worker has no unit to run");
        }
        return *unit_;
    }

    void rejectLine(const std::string& reason) {
        const std::string place = unit_ ? " in \"" + printable(joinNames(suite_.units[*unit_])) + '"' : "";
        giveUp("a worker sent a malformed line" + place + ": " + reason + ". The line: " +
               printable(line_.substr(0, kQuotedBytes)) + (line_.size() > kQuotedBytes ? "[...]" : ""));
    }

    void giveUp(const std::string& message) {
        broken_ = true;
        callbacks_.broken(message);
    }

    WorkerListener& listener_;
    ListedSuite& suite_;
    const LineDialect::Callbacks& callbacks_;
    Ends commandPipe_ = openPipe();
    Ends replyPipe_ = openPipe();
    Channel commands_;
    Channel replies_;
    std::string line_;  ///< So far.
    std::optional<std::size_t> unit_;
    std::uint64_t lastReply_ = 0;
    bool ready_ = false;
    bool stopWanted_ = false;
    bool reported_ = false;    ///< The running unit has a test.
    bool collecting_ = false;  ///< The listener calls drain() from within the handling of a line.
    bool broken_ = false;
};

}  // namespace

std::unique_ptr<Connection> LineDialect::connect(Loop& loop, WorkerListener& listener) {
    return std::make_unique<LineConnection>(loop, listener, suite_, callbacks_);
}

}  // namespace tandem
