#include "ext/parent/laravel.h"

#include <sys/socket.h>

#include <csignal>
#include <cstring>
#include <filesystem>

#include "ext/engine/call.h"
#include "ext/parent/own_children.h"
#include "supervisor/protocol/say.h"

namespace tandem {
namespace {

constexpr std::string_view kLaravelSource =
#include "embedded/laravel.php.h"
    ;

bool readByte(int socket) {
    char byte = 0;
    ssize_t count = 0;
    while ((count = read(socket, &byte, 1)) < 0 && errno == EINTR) {
    }
    return count == 1;
}

bool callBack(const std::string& root, unsigned token, bool setUp) {
    try {
        callFunction("call_user_func", evaluate(kLaravelSource.substr(std::strlen("<?php"))), root, token, setUp);
        return true;
    } catch (const PhpException&) {
        const Value thrown = takeException();
        const bool exited = !instanceof_function(thrown.object()->ce, zend_ce_throwable);
        sayOnStderr(std::string("Laravel's ") + (setUp ? "setUpProcess" : "tearDownProcess") +
                    " callbacks failed for token " + std::to_string(token) + ": " +
                    std::string(exited ? "exit() was called" : callMethod(thrown, "__toString").text()));
        return false;
    }
}

/// Sets up one more token for each byte that arrives, and tears them down when the parent hangs up.
[[noreturn]] void serveCallbacks(int socket, const std::string& root) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        static_cast<void>(std::signal(number, SIG_IGN));
    }
    dup2(STDERR_FILENO, STDOUT_FILENO);
    bool succeeded = true;
    try {
        unsigned tokens = 0;
        while (succeeded && readByte(socket)) {
            succeeded = callBack(root, ++tokens, true) && writeAll(socket, "!");
        }
        shutdown(socket, SHUT_WR);
        for (unsigned token = 1; token <= tokens; ++token) {
            succeeded = callBack(root, token, false) && succeeded;
        }
    } catch (...) {
        succeeded = false;
    }
    // The bootstrap's shutdown functions and connections are the parent's.
    _exit(succeeded ? 0 : 1);
}

}  // namespace

bool LaravelCallbacks::neededIn(const std::string& root) {
    std::error_code unreadable;
    return std::filesystem::exists(root + "/bootstrap/app.php", unreadable) &&
           findClass(R"(Illuminate\Testing\ParallelTesting)") != nullptr &&
           findClass(R"(Illuminate\Foundation\Application)") != nullptr;
}

LaravelCallbacks::LaravelCallbacks(const std::string& root) {
    auto ends = socketPair("open a socket for Laravel's callbacks");
    socket_ = std::move(ends.first);
    process_ = fork();
    if (process_ < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start a process for Laravel's callbacks");
    }
    if (process_ == 0) {
        socket_ = {};
        serveCallbacks(ends.second.get(), root);
    }
    hideChild(process_);
}

void LaravelCallbacks::request(unsigned tokens) {
    for (; requested_ < tokens; ++requested_) {
        writeAll(socket_.get(), "+");
    }
}

void LaravelCallbacks::awaitSetUp() {
    for (unsigned token = 0; token < requested_; ++token) {
        if (!readByte(socket_.get())) {
            throw std::runtime_error("no test was run, because Laravel's set-up failed");
        }
    }
}

bool LaravelCallbacks::tearDown() {
    socket_ = {};
    return awaitChild(std::exchange(process_, 0)) == 0;
}

}  // namespace tandem
