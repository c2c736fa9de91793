// The worker's side of a template.
#pragma once

#include "ext/engine/descriptor.h"
#include "ext/engine/process.h"
#include "ext/warm/template.h"

namespace tandem::warm {

/// A command, and all that its process would inherit from this one. A template serves only the launch it came from.
struct Launch {
    static Launch fromHere(Strings command);
    bool operator==(const Launch&) const = default;

    Strings command;
    Strings environment;
    std::string attributes;  ///< The folder, umask, user, limits, priority, signal state and the like.
};

class TemplateLink {
public:
    /// Starts a template, and waits until PHP is up.
    explicit TemplateLink(Launch launch);

    [[nodiscard]] const Launch& launch() const { return launch_; }

    /// Not so if this launch cannot be warm.
    [[nodiscard]] bool isUsable() const { return socket_.get() >= 0; }
    [[nodiscard]] bool isSpent() const { return spent_; }
    [[nodiscard]] bool isBusy() const { return busy_; }

    /// Returns whether a child has started.
    bool start(const StandardStreams& streams);

    /// Waits for the child, and returns what proc_close() would.
    int wait();

private:
    /// -1 if the template is gone.
    int answer();

    Launch launch_;
    Descriptor socket_;
    bool spent_ = false;
    bool busy_ = false;
};

}  // namespace tandem::warm
