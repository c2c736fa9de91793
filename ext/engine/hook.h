// Hooks: C++ that runs at the top of a PHP method and may answer in its place. No file is edited; see patch.h.
#pragma once

#include <deque>

#include "ext/engine/member.h"

namespace tandem {

class Hook;

/// One call of a hooked method.
class Call {
public:
    Call(Hook& hook, zend_execute_data* frame, std::size_t handler) : hook_(hook), frame_(frame), handler_(handler) {}

    [[nodiscard]] zend_object* self() const { return Z_OBJ(frame_->This); }
    [[nodiscard]] const zend_execute_data* frame() const { return frame_; }
    [[nodiscard]] std::uint32_t argumentCount() const { return frame_->func->op_array.num_args; }
    [[nodiscard]] zval* argument(std::uint32_t index) const { return ZEND_CALL_VAR_NUM(frame_, index); }
    [[nodiscard]] std::vector<Value> arguments() const;

    /// Runs the method itself, and returns its result. Stack traces show one call, as without the hook.
    Value proceed();

    /// Calls `function` as if this call's caller had, so that stack traces show neither the hook nor its method.
    Value insteadCall(zend_function* function, zend_object* self, std::span<Value> arguments = {});

private:
    Hook& hook_;
    zend_execute_data* frame_;
    std::size_t handler_;
};

/// What a handler answers: the method's result, or nothing to let the method run.
using Answer = std::optional<Value>;
inline constexpr std::nullopt_t kRunMethod = std::nullopt;

/// Define hooks at namespace scope, one for each method, so that they exist before PHP compiles anything.
class Hook : public Method {
public:
    using Handler = std::function<Answer(Call&)>;

    Hook(Class& owner, const char* name);

    /// Handlers run in the order of adding until one answers. Add them before PHP compiles the class.
    void handle(Handler handler) { handlers_.push_back(std::move(handler)); }
    [[nodiscard]] bool handled() const { return !handlers_.empty(); }

    /// Makes the method return null at once.
    void disable() {
        handle([](Call&) { return Value(); });
    }

    /// Runs the method itself, past all handlers.
    Value original(zend_object* self, std::span<Value> arguments);

    /// Whether the method exists and, if this process handles it, was compiled with its hook.
    bool inPlace();

    static std::vector<Hook*>& all();

    /// From now on every hooked method runs as it was written.
    static void withdrawAll() { withdrawn = true; }

    /// Call while the module starts. It registers the two functions that patched methods call.
    static void registerFunctions();
    static constexpr const char* kEnter = "tandem\\internal\\enter";
    static constexpr const char* kAnswer = "tandem\\internal\\answer";
    /// Set in the number that a method enters with, if it will not fetch its answer.
    static constexpr zend_long kVoid = 1 << 16;

private:
    friend class Call;

    static void enter(INTERNAL_FUNCTION_PARAMETERS);
    static void answer(INTERNAL_FUNCTION_PARAMETERS);
    bool run(zend_execute_data* frame, bool isVoid);
    Value resume(std::size_t handler, zend_function* method, zend_object* self, zend_class_entry* scope,
                 std::span<Value> arguments);

    static inline bool withdrawn = false;
    /// A stack, since a signal handler may call a hooked method between another's enter() and answer().
    static inline std::vector<Value> pendingAnswers;

    std::deque<Handler> handlers_;  ///< A handler may add another.
    /// A call that a handler is making itself, which begins at a later handler. A signal handler may get in between.
    struct Resumption {
        const zend_execute_data* caller = nullptr;
        std::size_t handler = 0;
    } resumption_;
    const zend_op* opcodes_ = nullptr;
};

/// Runs `action` at the top of the first call only, since tests may call PHPUnit's start-up code again.
inline void once(Hook& hook, std::function<void(Call&)> action) {
    hook.handle([action = std::move(action), done = false](Call& call) mutable {
        if (!std::exchange(done, true)) {
            action(call);
        }
        return kRunMethod;
    });
}

/// The same, after the method has run.
inline void onceAfter(Hook& hook, std::function<void(Call&)> action) {
    hook.handle([action = std::move(action), done = false](Call& call) mutable -> Answer {
        if (std::exchange(done, true)) {
            return kRunMethod;
        }
        Value result = call.proceed();
        action(call);
        return result;
    });
}

/// While it lives, PHP takes `frame` for the running one.
class FrameSwitch {
public:
    explicit FrameSwitch(zend_execute_data* frame)
        : frame_(frame), opline_(frame != nullptr ? frame->opline : nullptr), running_(EG(current_execute_data)) {
        EG(current_execute_data) = frame;
    }
    FrameSwitch(const FrameSwitch&) = delete;
    FrameSwitch& operator=(const FrameSwitch&) = delete;
    ~FrameSwitch() {
        if (engineGone) {
            return;
        }
        // An exception has pointed the frame at its handler, but must first unwind the frames that were hidden.
        if (frame_ != nullptr) {
            frame_->opline = opline_;
        }
        EG(current_execute_data) = running_;
    }

private:
    zend_execute_data* frame_;
    const zend_op* opline_;
    zend_execute_data* running_;
};

}  // namespace tandem
