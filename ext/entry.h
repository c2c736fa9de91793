// Decides, when PHPUnit starts, whether this process is a parent, a worker, or a PHPUnit that Tandem leaves alone.
#pragma once

namespace tandem {

/// Call while the module starts.
void awaitPhpunit(bool isWorker);

/// Call at the start of the request.
void beforeScript(bool isWorker);

}  // namespace tandem
