// A test in a separate process spends most of its time on starting PHP and compiling the same files again. So where
// PHPUnit calls proc_open() for such a test, the worker asks a template for a child instead; see template.h.
#include <fcntl.h>

#include <memory>

#include "ext/shortcuts/shortcut.h"
#include "ext/warm/template_link.h"

namespace tandem::warm {
namespace {

using shortcuts::Shortcut;

Class jobRunner{R"(PHPUnit\Util\PHP\DefaultPhpProcess|PHPUnit\Util\PHP\DefaultJobRunner|PHPUnit\Util\PHP\JobRunner)"};
Method startJob{jobRunner, "runProcess|startProcess"};
Class runningJob{R"(PHPUnit\Util\PHP\RunningJob)"};

void installIsolatedTests(Shortcut& shortcut);

// These methods do nothing with the process but hand it to proc_close().
Shortcut isolatedTestsShortcut{"warm-isolation", {startJob, runningJob}, installIsolatedTests, true};

zif_handler phpProcOpen = nullptr;
zif_handler phpProcClose = nullptr;
int warmProcessType = 0;
pid_t workerProcess = 0;

/// Keeps one template, for the launch that isolated tests ask for.
class Templates {
public:
    /// Null if the test must start cold.
    TemplateLink* linkFor(const Launch& launch) {
        // A suite that changes the environment before each test would start a template for each.
        const bool settled = !previous_ || previous_ == launch;
        previous_ = launch;
        if (!link_ || link_->launch() != launch || link_->isSpent()) {
            if (!settled) {
                return nullptr;
            }
            link_ = std::make_unique<TemplateLink>(launch);
        }
        return link_.get();
    }

    int wait() { return link_->wait(); }
    [[nodiscard]] bool isBusy() const { return link_ && link_->isBusy(); }

private:
    std::unique_ptr<TemplateLink> link_;
    std::optional<Launch> previous_;
} templates;

/// PHPT files use the same method, but not under runTestJob().
bool startsIsolatedTest(const zend_execute_data* frame) {
    return shortcuts::calledUnder(frame, R"(PHPUnit\Util\PHP\)", "runTestJob") &&
           shortcuts::calledBy(frame, startJob.find()) && isolatedTestsShortcut.isOn();
}

/// The command, if the call asks for PHP with only ini settings, three pipes, and this folder and environment.
std::optional<Strings> plainCommand(zend_execute_data* frame) {
    const auto argument = [frame](int number) { return Value(ZEND_CALL_ARG(frame, number)); };
    Value expected = Value::emptyArray();
    for (const char* mode : {"r", "w", "w"}) {
        expected.push(toArray({"pipe", mode}));
    }
    if (ZEND_CALL_NUM_ARGS(frame) != 5 || Z_TYPE_P(argument(1).get()) != IS_ARRAY ||
        !zend_is_identical(argument(2).get(), expected.get()) || !argument(4).isNull() || !argument(5).isNull()) {
        return std::nullopt;
    }
    Strings command = toStrings(argument(1));
    if (command.size() % 2 == 0 || PG(php_binary) == nullptr || command[0] != PG(php_binary)) {
        return std::nullopt;
    }
    for (std::size_t index = 1; index < command.size(); index += 2) {
        if (command[index] != "-d" || command[index + 1].find('\0') != std::string::npos) {
            return std::nullopt;
        }
    }
    return command;
}

/// The streams to the child's stdin, stdout and stderr, or nothing if it must start cold.
std::optional<Value> startWarm(Strings command) {
    try {
        TemplateLink* link = templates.linkFor(Launch::fromHere(std::move(command)));
        if (link == nullptr || !link->isUsable()) {
            return std::nullopt;
        }
        std::array<Descriptor, 3> ours;
        std::array<Descriptor, 3> theirs;
        for (std::size_t number = 0; number < ours.size(); ++number) {
            std::array<int, 2> ends{-1, -1};
            static_cast<void>(pipe2(ends.data(), O_CLOEXEC) == 0);
            ours[number] = Descriptor(ends[number == STDIN_FILENO ? 1 : 0], "open a pipe");
            theirs[number] = Descriptor(ends[number == STDIN_FILENO ? 0 : 1], "open a pipe");
        }
        if (!link->start({theirs[0].get(), theirs[1].get(), theirs[2].get()})) {
            return std::nullopt;
        }
        Value streams = Value::emptyArray();
        for (std::size_t number = 0; number < ours.size(); ++number) {
            Value stream;
            php_stream* opened =
                php_stream_fopen_from_fd(ours[number].release(), number == STDIN_FILENO ? "w" : "r", nullptr);
            php_stream_to_zval(opened, stream.get());
            streams.push(std::move(stream));
        }
        return streams;
    } catch (const std::system_error&) {
        // PHP's own proc_open() meets the same shortage, and reports it in its words.
        return std::nullopt;
    }
}

void openProcess(INTERNAL_FUNCTION_PARAMETERS) {
    bool warm = false;
    atBoundary([&] {
        if (getpid() != workerProcess || templates.isBusy() || !startsIsolatedTest(execute_data)) {
            return;
        }
        auto command = plainCommand(execute_data);
        if (auto streams = command ? startWarm(std::move(*command)) : std::nullopt) {
            std::move(*streams).moveTo(ZEND_CALL_ARG(execute_data, 3));
            RETVAL_RES(zend_register_resource(&templates, warmProcessType));
            warm = true;
        }
    });
    if (!warm && EG(exception) == nullptr) {
        phpProcOpen(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }
}

void closeProcess(INTERNAL_FUNCTION_PARAMETERS) {
    zval* process = ZEND_NUM_ARGS() == 1 ? ZEND_CALL_ARG(execute_data, 1) : nullptr;
    if (process == nullptr || Z_TYPE_P(process) != IS_RESOURCE || Z_RES_TYPE_P(process) != warmProcessType) {
        phpProcClose(INTERNAL_FUNCTION_PARAM_PASSTHRU);
        return;
    }
    zend_list_close(Z_RES_P(process));
    RETVAL_LONG(templates.wait());
}

void installIsolatedTests(Shortcut& /*shortcut*/) {
    if (Shortcut::context.inWorker && findFunction("proc_close") != nullptr) {
        workerProcess = getpid();
        warmProcessType = zend_register_list_destructors_ex(nullptr, nullptr, "process", 0);
        wrapBuiltin(findFunction("proc_open"), phpProcOpen, openProcess);
        wrapBuiltin(findFunction("proc_close"), phpProcClose, closeProcess);
    }
}

}  // namespace
}  // namespace tandem::warm
