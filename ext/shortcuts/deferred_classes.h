// Classes of PHPUnit's that it would have compiled by now, and that are compiled on first use instead. That happens out
// of the reach of the script's autoloaders, stream wrappers and error handlers, whatever a test has done to them. Code
// that asks which classes exist, or which files are included, or that gives up access to files, has them compiled
// first.
#pragma once

#include <string>
#include <string_view>

namespace tandem::shortcuts {

/// Call before deferClass(). It may be called again.
void prepareToDefer();

/// Does nothing if the class is declared or deferred.
void deferClass(std::string_view name, std::string_view file);

bool isDeferred(std::string_view name);

}  // namespace tandem::shortcuts
