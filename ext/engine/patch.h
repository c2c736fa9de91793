// Puts hooks into methods while PHP compiles them, by prepending to the body:
//
//     if (\tandem\internal\enter(N)) return \tandem\internal\answer();
//
// Both functions go by their unlistedName(). A void method only returns, and says so by Hook::kVoid in N.
#pragma once

namespace tandem {

/// Call once, while the module starts.
void startPatching();

/// Until this call every hook is compiled in. After it, only those that have a handler are.
void patchHandledHooksOnly();

}  // namespace tandem
