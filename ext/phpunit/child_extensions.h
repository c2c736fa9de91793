// From 13.4 on, PHPUnit gives its child processes the extensions that were loaded with -d. It loads them by name, and
// gives up on all of them if one fails to load, as a tandem.so outside PHP's folder of extensions would.
#pragma once

namespace tandem::phpunit {

/// Leaves Tandem out of the extensions that PHPUnit passes on.
void keepTandemFromChildProcesses();

}  // namespace tandem::phpunit
