// Runs one part through PHPUnit's own TestSuite::run(), and marks where each step begins and ends.
#pragma once

#include <deque>

#include "ext/worker/library.h"
#include "ext/worker/recorder.h"

namespace tandem {

struct Assignment {
    std::uint64_t part = 0;
    Selection selection;
    /// Tests that ran on a worker that has died, and whose results later tests need. They run again, unreported.
    std::vector<Selection> producers;
};

class PartRunner {
public:
    /// Installs hooks, so the object must stay where it is.
    PartRunner(WorkerLink& link, Library& library, Recorder& recorder);

    void brief(const Briefing& briefing);

    /// `place` is a call of run() where a sequential run would have the class's.
    void run(const Assignment& assignment, Call& place);

private:
    Answer runTest(Call& call);
    Answer runClassHooks(Call& call, StepKind kind);
    void endStep(bool endsClass);
    Answer shouldStop(Call& call);
    static void runNode(const Value& node, Call& place);

    WorkerLink& link_;
    Library& library_;
    Recorder& recorder_;
    std::optional<std::int64_t> seed_;
    zend_object* suite_ = nullptr;
    std::deque<phpunit::BuiltClass::Placed> tests_;
    bool inRepetitions_ = false;
    std::optional<std::uint64_t> latestPart_;
    bool mayStop_ = false;
    bool stopped_ = false;  ///< In this part.
    bool stopsEarly_ = false;
    bool exportsObjects_ = false;
};

}  // namespace tandem
