#include "ext/parent/summary.h"

#include "ext/engine/scope_exit.h"
#include "ext/phpunit/internals.h"
#include "supervisor/protocol/say.h"

namespace tandem {
namespace {

/// TeamCity's and TestDox's output have a summary even if this is false.
bool printsResults() {
    const Value settings = phpunit::configuration.call();
    return !callMethod(settings, "noOutput").isTrue() && !callMethod(settings, "noResults").isTrue();
}

}  // namespace

Summary::Summary(std::function<bool()> failed) : failed_(std::move(failed)) {
    for (Hook* hook : {&phpunit::printSummary, &phpunit::printCompactSummary}) {
        hook->handle([this](Call& call) -> Answer {
            if (!failed_()) {
                return kRunMethod;
            }
            if (printsResults()) {
                unshown_.clear();
            }
            printing_ = true;
            const ScopeExit printed([this] { printing_ = false; });
            return call.proceed();
        });
    }
    // Only the summary is told so, or the list of errors would be printed with nothing in it.
    phpunit::hasErroredTests.handle([this](Call&) { return printing_ ? Answer(true) : kRunMethod; });
}

void Summary::sayUnshownCauses() const {
    std::ranges::for_each(unshown_, sayOnStderr);
}

}  // namespace tandem
