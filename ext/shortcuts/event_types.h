// The shortcut that acts earliest: PHPUnit 13 checks its event types before Application::run().
#pragma once

namespace tandem::shortcuts {

/// Call at the start of the request.
void deferEventTypes();

/// A worker asks this, so that the children of its template need not each verify the same code.
bool templatesMayDeferEventTypes();
void deferEventTypesInTemplate();

}  // namespace tandem::shortcuts
