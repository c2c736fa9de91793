// Tandem's processes are children of the user's. A bootstrap that waits for all of its children must not wait for them.
#pragma once

#include <sys/types.h>

namespace tandem {

/// Makes pcntl_wait() and pcntl_waitpid(-1) find no child when only such processes are left.
void hideChild(pid_t process);

/// Waits until the process has ended, and returns its status.
int awaitChild(pid_t process);

}  // namespace tandem
