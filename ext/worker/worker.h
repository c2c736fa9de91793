// A worker: PHPUnit's own start-up, without logs, reports or caches, and then whatever parts the supervisor gives.
#pragma once

#include "ext/engine/process.h"

namespace tandem {

/// Call while the module starts. Returns whether the supervisor has started this process as a worker.
bool connectIfWorker();

/// Call before the script runs.
void exportTokens();

/// Call from Application::run(). Returns the arguments that PHPUnit has in the parent.
Strings becomeWorker();

}  // namespace tandem
