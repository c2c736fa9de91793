// Laravel's ParallelTesting process callbacks, once for each token, around the run.
//
// Booting an application changes the environment, the time zone and the error handlers, so a fork of the parent does
// it. That process also tears down when the parent is interrupted or killed.
#pragma once

#include <sys/types.h>

#include "ext/engine/descriptor.h"

namespace tandem {

class LaravelCallbacks {
public:
    static bool neededIn(const std::string& root);

    explicit LaravelCallbacks(const std::string& root);
    LaravelCallbacks(const LaravelCallbacks&) = delete;
    LaravelCallbacks& operator=(const LaravelCallbacks&) = delete;
    ~LaravelCallbacks() { tearDown(); }

    /// Begins to set up the tokens up to this one.
    void request(unsigned tokens);

    /// Waits for those. Throws if a callback has failed.
    void awaitSetUp();

    /// Returns whether all callbacks have succeeded.
    bool tearDown();

private:
    Descriptor socket_;
    pid_t process_ = 0;
    unsigned requested_ = 0;
};

}  // namespace tandem
