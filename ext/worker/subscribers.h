// Which subscribers and tracers run in a worker.
#pragma once

#include "ext/phpunit/listeners.h"
#include "ext/worker/recorder.h"

namespace tandem {

/// Removes those that only report. What the others print is dropped if the parent runs them too.
void keepWorkersListeners(const phpunit::Listeners& listeners, Recorder& recorder);

/// Whether a subscriber in this worker may look at the tests of the whole suite.
bool listenersNeedWholeSuite(bool sealed);

}  // namespace tandem
