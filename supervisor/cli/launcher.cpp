#include "supervisor/cli/launcher.h"

#include <unistd.h>

#include <filesystem>
#include <sstream>

#include "supervisor/cli/phpunit_script.h"
#include "supervisor/cli/shell.h"
#include "supervisor/protocol/pointers.h"
#include "supervisor/protocol/settings.h"
#include "supervisor/protocol/system_error.h"
#include "supervisor/protocol/version.h"

namespace tandem {
namespace {

/// What a PHP says about the Tandem it has loaded.
struct PhpAnswer {
    std::string phpVersion;
    std::string tandemVersion;  ///< Empty if the extension is not loaded.
    bool enabled = false;
    std::string warnings;
};

std::string optionOrVariable(const std::string& option, const char* variable) {
    return option.empty() ? environmentValue(variable) : option;
}

/// The argument of PHP's -d, which PHP reads as a line of an ini file.
std::string iniAssignment(const std::string& name, const std::string& value) {
    std::string line = name + "=\"";
    for (const char letter : value) {
        if (letter == '"' || letter == '\\' || letter == '$') {
            line += '\\';
        }
        line += letter;
    }
    return line + '"';
}

PhpAnswer askPhp(const std::string& php, const std::vector<std::string>& options) {
    constexpr const char* kQuestion =
        R"(printf("\ntandem-answer %s %d %s\n", PHP_VERSION, )"
        R"(filter_var(ini_get('tandem.enable'), FILTER_VALIDATE_BOOL), phpversion('tandem'));)";
    constexpr std::string_view kMark = "\ntandem-answer ";
    std::vector<std::string> command{php};
    command.insert(command.end(), options.begin(), options.end());
    command.insert(command.end(), {"-ddisplay_errors=1", "-ddisplay_startup_errors=1", "-derror_reporting=-1",
                                   "-dlog_errors=0", "-dopcache.enable_cli=0", "-dxdebug.mode=off", "-r", kQuestion});
    const CapturedOutput output = captureOutput(command);
    const std::size_t mark = output.text.rfind(kMark);
    PhpAnswer answer{.warnings = output.text.substr(0, mark)};
    answer.warnings.erase(answer.warnings.find_last_not_of('\n') + 1);
    answer.warnings.erase(0, answer.warnings.find_first_not_of('\n'));
    if (mark == std::string::npos) {
        throw UsageError("cannot run PHP as \"" + php + "\"; name the PHP binary with --php or TANDEM_PHP" +
                         (answer.warnings.empty() ? "" : "\n") + answer.warnings);
    }
    std::istringstream fields(output.text.substr(mark + kMark.size()));
    fields >> answer.phpVersion >> answer.enabled >> answer.tandemVersion;
    return answer;
}

/// The options that make `php` have the extension loaded exactly once. Starting PHP is most of what the launcher
/// costs, so both usual cases, enabled in php.ini and not, take one question.
std::vector<std::string> optionsToLoad(const std::string& php, const std::filesystem::path& extension) {
    const bool present = std::filesystem::exists(extension);
    std::vector<std::string> options;
    if (present) {
        options = {"-d", iniAssignment("extension", extension)};
    }
    const PhpAnswer answer = askPhp(php, options);
    const std::string described = php + " (PHP " + answer.phpVersion + ")";
    if (answer.tandemVersion.empty()) {
        throw UsageError(present ? described + " cannot load " + extension.string() +
                                       "; build Tandem for this PHP, or name the PHP it was built for with --php\n" +
                                       answer.warnings
                                 : extension.string() + " is missing and " + described +
                                       " does not enable Tandem; keep tandem.so beside this program, and link to "
                                       "the program instead of copying it");
    }
    if (answer.warnings.find("Module \"tandem\" is already loaded") != std::string::npos ||
        (!answer.warnings.empty() && !askPhp(php, {}).tandemVersion.empty())) {
        options.clear();
    }
    if (answer.tandemVersion != kVersion) {
        throw UsageError("this program is Tandem " + std::string(kVersion) + ", but " +
                         (options.empty() ? "the extension that " + described + " enables" : extension.string()) +
                         " is Tandem " + answer.tandemVersion + "; install both from one release");
    }
    if (!answer.enabled) {
        throw UsageError("tandem.enable is off in the configuration of " + described +
                         "; turn it on, or run PHPUnit itself");
    }
    return options;
}

std::string choosePhpunitScript(const std::string& named) {
    if (!named.empty()) {
        if (!std::filesystem::is_regular_file(named)) {
            throw UsageError("the PHPUnit script " + named + " is not a file; correct --phpunit or TANDEM_PHPUNIT");
        }
        return named;
    }
    const std::filesystem::path here = std::filesystem::current_path();
    if (const auto script = findPhpunitScript(here)) {
        return script->lexically_proximate(here);
    }
    throw UsageError("there is no vendor/bin/phpunit in " + here.string() +
                     " or above it; run composer install, or name the script with --phpunit or TANDEM_PHPUNIT");
}

}  // namespace

Launcher::Launcher(const CommandLine& line)
    : php_(optionOrVariable(line.php, "TANDEM_PHP")),
      script_(choosePhpunitScript(optionOrVariable(line.phpunit, "TANDEM_PHPUNIT"))) {
    if (php_.empty()) {
        php_ = "php";
    }
    const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
    phpOptions_ = optionsToLoad(php_, self.parent_path() / "tandem.so");
    phpOptions_.insert(phpOptions_.end(), {"-d", iniAssignment("tandem.launcher", self)});
}

std::vector<std::string> Launcher::command(const std::vector<std::string>& phpunitArguments) const {
    std::vector<std::string> words = plainCommand();
    words.insert(words.begin() + 1, phpOptions_.begin(), phpOptions_.end());
    words.insert(words.end(), phpunitArguments.begin(), phpunitArguments.end());
    return words;
}

void Launcher::become(const std::vector<std::string>& phpunitArguments) const {
    std::vector<std::string> words = command(phpunitArguments);
    execvp(php_.c_str(), pointersTo(words).data());
    throwSystemError("cannot start " + php_, errno);
}

}  // namespace tandem
