#include "ext/engine/call.h"

#include <unistd.h>

#include "ext/engine/descriptor.h"
#include "ext/engine/scope_exit.h"
#include "supervisor/protocol/say.h"

namespace tandem {
namespace {

/// `body` must own nothing, since PHP leaves it by longjmp on a fatal error.
template <typename Body>
void enterEngine(const Body& body) {
    volatile bool bailedOut = false;
    zend_try {
        body();
    }
    zend_catch {
        bailedOut = true;
    }
    zend_end_try();
    if (bailedOut) {
        engineGone = true;
        throw Bailout{};
    }
    if (EG(exception) != nullptr) {
        throw PhpException{};
    }
}

}  // namespace

Value invoke(zend_function* function, zend_object* self, zend_class_entry* scope, std::span<Value> arguments) {
    static_assert(sizeof(Value) == sizeof(zval));
    Value result;
    zval* first = arguments.empty() ? nullptr : arguments.front().get();
    enterEngine(
        [&] { zend_call_known_function(function, self, scope, result.get(), arguments.size(), first, nullptr); });
    return result;
}

zend_function* findMethod(zend_class_entry* type, std::string_view name) {
    return static_cast<zend_function*>(zend_hash_str_find_ptr_lc(&type->function_table, name.data(), name.size()));
}

zend_function* findFunction(std::string_view name) {
    return static_cast<zend_function*>(zend_hash_str_find_ptr_lc(EG(function_table), name.data(), name.size()));
}

zend_function* requireMethod(zend_class_entry* type, std::string_view name) {
    zend_function* method = findMethod(type, name);
    if (method == nullptr) {
        throw std::runtime_error(std::string(view(type->name)) + "::" + std::string(name) + "() is missing");
    }
    return method;
}

zend_class_entry* findClass(std::string_view name) {
    const Value string(name);
    zend_class_entry* type = nullptr;
    enterEngine([&] { type = zend_lookup_class(string.string()); });
    return type;
}

Value evaluate(std::string_view source) {
    const std::string expression = "(static function () {" + std::string(source) + "})()";
    Value result;
    enterEngine([&] { zend_eval_stringl(expression.data(), expression.size(), result.get(), "tandem"); });
    return result;
}

void requirePlainFile(const std::string& file) {
    std::array<char, MAXPATHLEN> realPath;
    FILE* stream =
        tsrm_realpath(file.c_str(), realPath.data()) != nullptr ? std::fopen(realPath.data(), "rbe") : nullptr;
    if (stream == nullptr) {
        throw std::system_error(errno, std::generic_category(), "cannot read " + file);
    }
    zend_file_handle handle;
    zend_stream_init_fp(&handle, stream, realPath.data());
    handle.opened_path = zend_string_copy(handle.filename);
    const ScopeExit restore([mask = std::exchange(EG(user_error_handler_error_reporting), 0)] {
        EG(user_error_handler_error_reporting) = mask;
    });
    Value result;
    enterEngine([&] {
        zend_hash_add_empty_element(&EG(included_files), handle.filename);
        zend_op_array* code = zend_compile_file(&handle, ZEND_REQUIRE);
        zend_destroy_file_handle(&handle);
        if (code != nullptr) {
            zend_execute(code, result.get());
            zend_destroy_static_vars(code);
            destroy_op_array(code);
            efree(code);
        }
    });
}

Value takeException() {
    Value exception(EG(exception));
    zend_clear_exception();
    return exception;
}

void exitScript(int status) {
    EG(exit_status) = status;
    zend_throw_unwind_exit();
    throw PhpException{};
}

bool handOverFailure() {
    try {
        throw;
    } catch (const Bailout&) {
        return true;
    } catch (const PhpException&) {
        return false;
    } catch (const std::exception& error) {
        sayOnStderr(error.what());
        zend_clear_exception();
        EG(exit_status) = 2;
        zend_throw_unwind_exit();
        return false;
    }
}

}  // namespace tandem
