// `tandem exec`: supervises workers in any language. See docs/exec.md.
#pragma once

namespace tandem {

/// `argv[0]` is "exec". Returns the exit code, and throws if the run cannot start.
int exec(int argc, char** argv);

}  // namespace tandem
