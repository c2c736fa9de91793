#include "ext/warm/template.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <csignal>

#include "ext/engine/call.h"
#include "ext/shortcuts/event_types.h"
#include "ext/warm/code_cache.h"
#include "ext/warm/file_identity.h"
#include "ext/warm/forkability.h"
#include "ext/warm/opcache.h"
#include "ext/warm/quick_exit.h"
#include "supervisor/protocol/version.h"

extern "C" {
#include <main/php_ini.h>

// PHP 8.2 exports these without declaring them.
extern char* php_ini_opened_path;
extern char* php_ini_scanned_path;
extern char* php_ini_scanned_files;
}

namespace tandem::warm {
namespace {

pid_t testProcess = 0;
pid_t testsParent = 0;
bool defersEventTypes = false;
int (*nextDeactivate)() = nullptr;

/// What PHP has read its settings from.
std::vector<std::string> iniFiles() {
    std::vector<std::string> files;
    const auto split = [&files](const char* list, std::string_view separator) {
        for (std::string_view rest = list != nullptr ? list : ""; !rest.empty();) {
            const std::string_view file = rest.substr(0, rest.find(separator));
            rest.remove_prefix(std::min(file.size() + separator.size(), rest.size()));
            files.emplace_back(file.substr(0, file.find('\n')));
        }
    };
    split(php_ini_opened_path, "\n");
    split(php_ini_scanned_path, ":");
    split(php_ini_scanned_files, ",\n");
    return files;
}

std::vector<FileIdentity> identitiesOf(const std::vector<std::string>& files) {
    std::vector<FileIdentity> identities;
    for (const std::string& file : files) {
        struct stat facts {};
        stat(file.c_str(), &facts);
        identities.emplace_back(facts);
    }
    return identities;
}

void tell(int answer) {
    send(STDIN_FILENO, &answer, sizeof answer, MSG_NOSIGNAL);
}

/// Returns only in a child.
void serveChildren() {
    const std::vector<std::string> files = iniFiles();
    const std::vector<FileIdentity> settings = identitiesOf(files);
    while (const auto streams = StreamsMessage().receive(STDIN_FILENO)) {
        const bool isSound = identitiesOf(files) == settings && !codeCacheIsDamaged();
        const pid_t child = isSound ? fork() : -1;
        for (int number = 0; number < std::ssize(*streams); ++number) {
            if (child == 0) {
                dup2((*streams)[number], number);
            }
            close((*streams)[number]);
        }
        if (child == 0) {
            return;
        }
        tell(child > 0 ? kStarted : kSpent);
        if (child < 0) {
            break;
        }
        int status = 0;
        waitpid(child, &status, 0);
        tell(WIFEXITED(status) ? WEXITSTATUS(status) : status);
    }
    _exit(0);
}

void answerWithWorker(INTERNAL_FUNCTION_PARAMETERS) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_LONG(getpid() == testProcess ? testsParent : getppid());
}

/// PHP calls this at the end of its request.
int endChild() {
    leaveCodeCache();
    return nextDeactivate();
}

/// PHP calls this at the start of its request.
int becomeTemplate() {
    std::array<char, 1> emptyScript{};
    recv(STDIN_FILENO, emptyScript.data(), emptyScript.size(), 0);
    std::fflush(nullptr);
    const bool usesCodeCache = opcacheIsBorrowed();
    if (!forksAreIndependent(usesCodeCache)) {
        _exit(0);
    }
    if (usesCodeCache) {
        openCodeCache();
        disguiseOpcache();
    }
    if (defersEventTypes) {
        shortcuts::deferEventTypesInTemplate();
    }
    testsParent = getppid();
    if (zend_function* function = findFunction("posix_getppid")) {
        function->internal_function.handler = answerWithWorker;
    }
    // The template must not be the worker's child, or a test that waits for all its children would never end.
    if (fork() != 0) {
        _exit(0);
    }
    // A signal that a test sends to its process group is not for the template.
    sigset_t all;
    sigset_t inherited;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &inherited);
    serveChildren();
    sigprocmask(SIG_SETMASK, &inherited, nullptr);
    testProcess = getpid();
    enterCodeCache();
    exitAfterRequest();
    nextDeactivate = std::exchange(sapi_module.deactivate, endChild);
    return SUCCESS;
}

bool isTemplate = false;
zend_result (*nextPostStartup)() = nullptr;

/// Runs when PHP loads the file: after it has read its settings, and before any module or opcache starts.
[[gnu::constructor]] void recogniseTemplate() {
    const auto take = [](std::string_view setting) {
        return zend_hash_str_del(php_ini_get_configuration_hash(), setting.data(), setting.size()) == SUCCESS;
    };
    isTemplate = take(kTemplateSetting);
    defersEventTypes = isTemplate && take(kEventTypesSetting);
    if (isTemplate) {
        closeInheritedDescriptors();
        askForOpcache();
    }
}

/// Runs after every module has started, and before opcache takes over the compiler, whichever of the two PHP calls
/// first.
zend_result prepareTemplate() {
    configureOpcache();
    rememberPlainCompiler();
    sapi_module.activate = becomeTemplate;
    return nextPostStartup != nullptr ? nextPostStartup() : SUCCESS;
}

int startTemplateExtension(zend_extension* self) {
    if (isTemplate) {
        nextPostStartup = std::exchange(zend_post_startup_cb, prepareTemplate);
    }
    // A failure takes the extension off PHP's list. Without a handle, its code stays loaded.
    self->handle = nullptr;
    return FAILURE;
}

}  // namespace
}  // namespace tandem::warm

extern "C" {
ZEND_DLEXPORT zend_extension_version_info extension_version_info{ZEND_EXTENSION_API_NO, ZEND_EXTENSION_BUILD_ID};
ZEND_DLEXPORT zend_extension zend_extension_entry{
    .name = "Tandem's template", .version = tandem::kVersion, .startup = tandem::warm::startTemplateExtension};
}
