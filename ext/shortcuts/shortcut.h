// What every shortcut has: a name, the code that it relies on, and handlers that run only if that code is known.
#pragma once

#include "ext/engine/hook.h"
#include "ext/engine/native.h"
#include "ext/shortcuts/shortcuts.h"

namespace tandem::shortcuts {

/// A method of PHPUnit's, or with a null `method` a whole class. A version may lack it.
struct Source {
    Source(Method& member) : owner(&member.owner()), method(&member) {}
    Source(Class& type) : owner(&type) {}

    Class* owner;
    Method* method = nullptr;
};

/// Define shortcuts at namespace scope.
class Shortcut {
public:
    /// `install` adds the handlers. With `late`, the sources are checked on first use rather than after the bootstrap.
    Shortcut(const char* name, std::vector<Source> sources, void (*install)(Shortcut&), bool late = false);

    /// Adds a handler that is passed over unless this shortcut is on.
    template <typename Handler>
    void handle(Hook& hook, Handler handler) {
        hook.handle([this, handler = std::move(handler)](Call& call) mutable -> Answer {
            return isOn() ? Answer(handler(call)) : kRunMethod;
        });
    }

    bool isOn() {
        if (late_ && !checked_) {
            check();
        }
        return on_;
    }

    static inline ShortcutContext context;

private:
    friend void tandem::installShortcuts(ShortcutContext context);
    friend void tandem::enableShortcuts();
    friend void tandem::explainShortcuts();

    static std::vector<Shortcut*>& all();
    void check();

    const char* name_;
    std::vector<Source> sources_;
    void (*install_)(Shortcut&);
    bool late_;
    bool checked_ = false;
    bool on_ = false;
    std::string whyOff_;
};

/// Whether one of the three calls that led to `frame` is of a method with this name, in a class of this namespace.
inline bool calledUnder(const zend_execute_data* frame, std::string_view space, std::string_view name) {
    constexpr int kDeepestCall = 3;
    const zend_execute_data* caller = frame->prev_execute_data;
    for (int depth = 0; depth < kDeepestCall && caller != nullptr; ++depth, caller = caller->prev_execute_data) {
        const zend_function* method = caller->func;
        if (method != nullptr && method->common.scope != nullptr && method->common.function_name != nullptr &&
            view(method->common.function_name) == name && view(method->common.scope->name).starts_with(space)) {
            return true;
        }
    }
    return false;
}

/// Whether the function that runs in `frame` was called by this method.
inline bool calledBy(const zend_execute_data* frame, const zend_function* method) {
    const zend_execute_data* caller = frame->prev_execute_data;
    return method != nullptr && caller != nullptr && caller->func != nullptr &&
           caller->func->type == ZEND_USER_FUNCTION && caller->func->op_array.opcodes == method->op_array.opcodes;
}

}  // namespace tandem::shortcuts
