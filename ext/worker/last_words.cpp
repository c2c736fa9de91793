#include "ext/worker/last_words.h"

#include <charconv>
#include <csignal>

#include "ext/engine/zend.h"
#include "ext/worker/link.h"

namespace tandem {
namespace {

Ring* lastWordsRing = nullptr;

/// Allocates nothing, so it works in a signal handler and when memory has run out.
class LastWords {
public:
    LastWords& operator<<(std::string_view text) {
        auto& words = lastWordsRing->lastWords;
        const std::size_t count = WorkerLink::inFork() ? 0 : std::min(text.size(), words.size() - 1 - size_);
        if (count > 0) {
            size_ += text.copy(&words.at(size_), count);
            words.at(size_) = '\0';
        }
        return *this;
    }

    LastWords& operator<<(std::uint32_t number) {
        std::array<char, 10> digits{};
        return *this << std::string_view(digits.begin(), std::to_chars(digits.begin(), digits.end(), number).ptr);
    }

private:
    std::size_t size_ = 0;
};

void onError(int type, zend_string* file, std::uint32_t line, zend_string* message) {
    constexpr int kFatal = E_ERROR | E_CORE_ERROR | E_COMPILE_ERROR | E_PARSE;
    if ((type & kFatal) != 0) {
        LastWords() << "Fatal error: " << view(message) << " in " << view(file) << " on line " << line;
    }
}

void onTermination(int number) {
    LastWords words;
    words << "It was in:";
    for (const zend_execute_data* frame = EG(current_execute_data); frame != nullptr;
         frame = frame->prev_execute_data) {
        const zend_function* function = frame->func;
        if (function == nullptr) {
            continue;
        }
        const zend_class_entry* scope = function->common.scope;
        if (scope != nullptr && view(scope->name) == R"(PHPUnit\Framework\TestRunner)") {
            break;
        }
        words << "\n  ";
        if (function->common.function_name != nullptr) {
            words << (scope != nullptr ? ZSTR_VAL(scope->name) : "") << (scope != nullptr ? "::" : "")
                  << ZSTR_VAL(function->common.function_name) << "() ";
        }
        if (ZEND_USER_CODE(function->type)) {
            // PHP keeps the running instruction in a register, so the innermost line may be a little behind.
            const zend_op* first = function->op_array.opcodes;
            const bool known = frame->opline >= first && frame->opline < first + function->op_array.last;
            words << view(function->op_array.filename) << ":" << (known ? frame->opline->lineno : first->lineno);
        }
    }
    static_cast<void>(raise(number));
}

}  // namespace

void keepFatalErrors(Ring& ring) {
    lastWordsRing = &ring;
    zend_observer_error_register(onError);
}

void keepStackOnTermination() {
    struct sigaction action {};
    action.sa_handler = onTermination;
    action.sa_flags = SA_RESETHAND;
    sigaction(SIGTERM, &action, nullptr);
}

}  // namespace tandem
