// This PHP process: how it was started, and what its script sees of that.
#pragma once

#include <string>
#include <vector>

#include "ext/engine/value.h"

namespace tandem {

using Strings = std::vector<std::string>;

Strings toStrings(const Value& array);
Value toArray(const Strings& strings);

/// Where tandem.so is.
std::string extensionPath();

/// The PHP binary with all the arguments that it was started with.
Strings launchCommand();
Strings launchEnvironment();
Strings currentEnvironment();

/// The folder that the script started in. Call rememberLaunchDirectory() before the script runs.
const std::string& launchDirectory();
void rememberLaunchDirectory();

/// Whether a second process can run this script, which is not so if PHP read it from stdin.
bool scriptCanRestart();

/// Sets a variable for getenv(), $_ENV, $_SERVER and child processes.
void exportVariable(const char* name, const std::string& value);

/// Passes $_SERVER['argv'] and $argv through `edit`.
void editScriptArguments(const std::function<Strings(const Strings&)>& edit);

}  // namespace tandem
