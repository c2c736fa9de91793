// The parent: the user's own PHPUnit process, which plans the run, replays its results and owns every report.
#pragma once

#include "ext/engine/process.h"
#include "ext/options/options.h"

namespace tandem {

/// Starts the supervisor and takes over the run. `arguments` are PHPUnit's, and `root` is the project's folder.
void becomeParent(Options options, const Strings& arguments, const std::string& root);

/// Says why PHPUnit will run sequentially, or throws if that cannot do what is asked.
void fallBack(const Options& options, const std::string& obstacle);

/// Call when Application::run() has returned.
void parentHasReported();

/// Call when the script has ended. It may change the exit code.
void endParent();

}  // namespace tandem
