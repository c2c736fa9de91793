// The messages with which the parent sets a run up. See docs/protocol.md.
#pragma once

#include "ext/engine/process.h"
#include "ext/options/options.h"
#include "ext/phpunit/listeners.h"
#include "supervisor/protocol/message.h"

namespace tandem {

Json startMessage(const Options& options, const Strings& arguments, const std::string& root);
Json bootstrappedMessage(const Options& options);
Json planMessage(const Options& options, const phpunit::Listeners& listeners);

/// What `tandem bisect` needs to know of the project.
Json description(const Options& options, const std::string& root);

}  // namespace tandem
