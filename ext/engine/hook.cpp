#include "ext/engine/hook.h"

#include "ext/engine/native.h"
#include "ext/engine/scope_exit.h"

namespace tandem {

std::vector<Value> Call::arguments() const {
    std::vector<Value> values;
    const std::uint32_t count = std::min(ZEND_CALL_NUM_ARGS(frame_), argumentCount());
    values.reserve(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        values.emplace_back(argument(index));
    }
    return values;
}

Value Call::proceed() {
    // The arguments of this call are its first variables, which nothing has changed yet.
    const std::span arguments(reinterpret_cast<Value*>(argument(0)),
                              std::min(ZEND_CALL_NUM_ARGS(frame_), argumentCount()));
    const FrameSwitch caller(frame_->prev_execute_data);
    zend_object* object = Z_TYPE(frame_->This) == IS_OBJECT ? self() : nullptr;
    return hook_.resume(handler_ + 1, frame_->func, object, zend_get_called_scope(frame_), arguments);
}

Value Call::insteadCall(zend_function* function, zend_object* self, std::span<Value> arguments) {
    const FrameSwitch caller(frame_->prev_execute_data);
    return invoke(function, self, self->ce, arguments);
}

Hook::Hook(Class& owner, const char* name) : Method(owner, name) {
    all().push_back(this);
}

std::vector<Hook*>& Hook::all() {
    static std::vector<Hook*> hooks;
    return hooks;
}

Value Hook::original(zend_object* self, std::span<Value> arguments) {
    return resume(handlers_.size(), get(), self, self != nullptr ? self->ce : owner().get(), arguments);
}

Value Hook::resume(std::size_t handler, zend_function* method, zend_object* self, zend_class_entry* scope,
                   std::span<Value> arguments) {
    const ScopeExit restore(
        [this, before = std::exchange(resumption_, {EG(current_execute_data), handler})] { resumption_ = before; });
    return invoke(method, self, scope, arguments);
}

bool Hook::inPlace() {
    const zend_function* method = find();
    return method != nullptr && method->type == ZEND_USER_FUNCTION && (!handled() || mentions(kEnter));
}

bool Hook::run(zend_execute_data* frame, bool isVoid) {
    if (frame->func->op_array.opcodes != opcodes_) {
        // Only the hooked method may enter its hook, since handlers trust its arguments.
        const zend_function* method = find();
        if (method == nullptr || method->op_array.opcodes != frame->func->op_array.opcodes) {
            return false;
        }
        opcodes_ = method->op_array.opcodes;
    }
    const std::size_t first =
        resumption_.caller == frame->prev_execute_data ? std::exchange(resumption_, {}).handler : 0;
    for (std::size_t index = first; index < handlers_.size() && !withdrawn; ++index) {
        Call call(*this, frame, index);
        if (Answer answer = handlers_[index](call)) {
            if (!isVoid) {
                pendingAnswers.push_back(std::move(*answer));
            }
            return true;
        }
    }
    return false;
}

void Hook::enter(INTERNAL_FUNCTION_PARAMETERS) {
    RETVAL_FALSE;
    const zval* number = ZEND_CALL_ARG(execute_data, 1);
    if (withdrawn || engineGone || ZEND_NUM_ARGS() != 1 || Z_TYPE_P(number) != IS_LONG ||
        static_cast<zend_ulong>(Z_LVAL_P(number) & ~kVoid) >= all().size()) {
        return;
    }
    Hook& hook = *all()[Z_LVAL_P(number) & ~kVoid];
    zend_execute_data* frame = execute_data->prev_execute_data;
    if (hook.handled() && frame->func != nullptr && frame->func->type == ZEND_USER_FUNCTION) {
        atBoundary([&] { RETVAL_BOOL(hook.run(frame, (Z_LVAL_P(number) & kVoid) != 0)); });
    }
}

void Hook::answer(zend_execute_data* /*frame*/, zval* return_value) {
    if (!pendingAnswers.empty()) {
        std::move(pendingAnswers.back()).moveTo(return_value);
        pendingAnswers.pop_back();
    }
}

void Hook::registerFunctions() {
    registerUnlisted(kEnter, enter);
    registerUnlisted(kAnswer, answer);
}

}  // namespace tandem
