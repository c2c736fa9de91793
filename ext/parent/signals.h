// Waiting for the supervisor in a way that notices signals and a closed stdout.
#pragma once

namespace tandem {

/// Catches INT, TERM and HUP, unless PHP code handles them or they are ignored.
void catchFatalSignals();

/// Gives them back. If one has been caught meanwhile, the process now ends as it would have then.
void releaseFatalSignals();

/// A signal that has been caught since the last call, or 0.
int takeFatalSignal();

/// Returns when the socket can be read, stdout closes, or a signal has arrived and PHP's handler for it has run.
void waitForSocket(int socket);

/// Whether the reader of stdout has gone, as after `| head`.
bool stdoutClosed();

}  // namespace tandem
