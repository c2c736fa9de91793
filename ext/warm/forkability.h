// Whether this PHP's extensions let a fork stand in for a new process.
#pragma once

namespace tandem::warm {

/// Closes all but stdin, stdout and stderr, so that a template keeps no lock or socket of the worker's alive.
void closeInheritedDescriptors();

/// Whether PHP's extensions have started no thread, opened no file and mapped no shared memory, and none is a
/// debugger or a profiler. A borrowed opcache has one file and one mapping.
bool forksAreIndependent(bool withOpcache);

}  // namespace tandem::warm
