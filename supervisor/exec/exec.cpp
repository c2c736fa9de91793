#include "supervisor/exec/exec.h"

#include <csignal>
#include <cstdio>

#include "supervisor/exec/junit.h"
#include "supervisor/exec/line_dialect.h"
#include "supervisor/exec/options.h"
#include "supervisor/exec/report.h"
#include "supervisor/run/run.h"

namespace tandem {
namespace {

Plan planOfListedUnits(const std::vector<NamePath>& units, bool ordered) {
    Plan plan;
    plan.ordered = ordered;
    plan.runner = Runner::Other;
    for (const NamePath& unit : units) {
        Part& part = plan.parts.emplace_back();
        part.key = joinNames(unit);
        part.unit = plan.parts.size() - 1;
        part.tests = 1;
    }
    return plan;
}

/// Joins the line protocol and the report to a run.
class ExecSession : Pinned {
public:
    explicit ExecSession(const Settings& settings)
        : workers_(settings.workers),
          dialect_(suite_, {[this] { begin(); }, [this](const std::string& message) { run_.fail(message); }}),
          run_(loop_, settings, dialect_, report_) {
        // Workers may be slow to start, so all start at once, before the units are known.
        run_.expect(workers_ * settings.shard.value_or(ShardChoice{}).count);
    }

    /// Returns the exit code.
    int run() {
        loop_.run([this](const std::string& message) { run_.fail(message); });
        return signal_ != 0 ? 128 + signal_ : report_.exitCode();
    }

    [[nodiscard]] const std::vector<TestResult>& results() const { return report_.results(); }

private:
    void begin() {
        // One worker gains nothing from starting long units first, and so stays a serial run.
        report_.expect(run_.accept(planOfListedUnits(suite_.units, workers_ == 1)).size());
        run_.begin();
    }

    void interrupt(int signal) {
        signal_ = signal;
        run_.interrupt(signal, false);
    }

    std::size_t workers_;
    int signal_ = 0;
    Loop loop_;
    SignalWatch interruptWatch_{loop_, SIGINT, [this] { interrupt(SIGINT); }};
    SignalWatch quitWatch_{loop_, SIGQUIT, [this] { interrupt(SIGQUIT); }};
    ListedSuite suite_;
    ExecReport report_{loop_, suite_};
    LineDialect dialect_;
    Run run_;
};

}  // namespace

int exec(int argc, char** argv) {
    const ExecOptions options = parseExecOptions(argc, argv);
    if (options.help) {
        std::fputs(kExecHelp, stdout);
        return 0;
    }
    const auto log = [&options](const std::vector<TestResult>& results) {
        if (!options.junit.empty()) {
            writeJunit(options.junit, results);
        }
    };
    // Finds a bad path before any test runs, and keeps an earlier log from passing for this run's.
    log({runFault("the run did not finish.")});
    ExecSession session(options.settings);
    const int code = session.run();
    log(session.results());
    return code;
}

}  // namespace tandem
