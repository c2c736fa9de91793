#include "ext/shortcuts/deferred_classes.h"

#include <unordered_map>

#include "ext/engine/call.h"
#include "ext/engine/class_name.h"
#include "ext/engine/interrupts.h"
#include "ext/engine/native.h"

namespace tandem::shortcuts {
namespace {

/// The file of each class that is still to be compiled, by the class's name in lower case.
std::unordered_map<std::string, std::string> deferredClasses;

decltype(zend_autoload) usualAutoload = nullptr;

bool isDeclared(const std::string& key) {
    return zend_hash_str_exists(EG(class_table), key.data(), key.size());
}

void compileDeferred(const std::string& key) {
    // The script may have required the file itself.
    if (const auto deferred = deferredClasses.extract(key); deferred && !isDeclared(key)) {
        // A signal's handler could need the very class that is half loaded.
        const PostponedInterrupts held;
        requirePlainFile(deferred.mapped());
    }
}

zend_class_entry* autoloadDeferred(zend_string* name, zend_string* lowerCaseName) {
    atBoundary([&] { compileDeferred(ZSTR_VAL(lowerCaseName)); });
    auto* type = static_cast<zend_class_entry*>(zend_hash_find_ptr(EG(class_table), lowerCaseName));
    return type != nullptr || EG(exception) != nullptr ? type : usualAutoload(name, lowerCaseName);
}

/// The first looks only for the classes of a test file, and the second leaves out PHPUnit's files.
bool ignoresPhpunitsOwn(const zend_function* caller) {
    const std::string_view scope =
        caller != nullptr && caller->common.scope != nullptr ? view(caller->common.scope->name) : "";
    return scope == R"(PHPUnit\Runner\TestSuiteLoader)" || scope == R"(PHPUnit\Util\GlobalState)";
}

template <int Number>
struct ClassQuestion {
    static inline zif_handler original = nullptr;

    /// For class_exists() and its kin, which may be told not to autoload.
    static void aboutOne(INTERNAL_FUNCTION_PARAMETERS) {
        if (ZEND_NUM_ARGS() > 1 && Z_TYPE_P(ZEND_CALL_ARG(execute_data, 1)) == IS_STRING) {
            atBoundary([&] { compileDeferred(lowerCaseClassName(view(Z_STR_P(ZEND_CALL_ARG(execute_data, 1))))); });
        }
        original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }

    static void aboutAll(INTERNAL_FUNCTION_PARAMETERS) {
        const zend_execute_data* caller = execute_data->prev_execute_data;
        if (caller == nullptr || !ignoresPhpunitsOwn(caller->func)) {
            atBoundary([] {
                while (!deferredClasses.empty()) {
                    compileDeferred(std::string(deferredClasses.begin()->first));
                }
            });
        }
        original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }

    static void wrap(std::string_view function) {
        const bool namesClass = function.starts_with("class_") || function.ends_with("_exists");
        wrapBuiltin(findFunction(function), original, namesClass ? aboutOne : aboutAll);
    }
};

/// After one of the last four, the files may no longer be readable.
constexpr std::array kClassQuestions{"class_exists",
                                     "interface_exists",
                                     "trait_exists",
                                     "enum_exists",
                                     "class_implements",
                                     "class_parents",
                                     "class_uses",
                                     "get_declared_classes",
                                     "get_declared_traits",
                                     "get_declared_interfaces",
                                     "get_included_files",
                                     "get_required_files",
                                     "chroot",
                                     "posix_setrlimit",
                                     "posix_setuid",
                                     "posix_seteuid"};

}  // namespace

void prepareToDefer() {
    if (usualAutoload == nullptr) {
        usualAutoload = std::exchange(zend_autoload, autoloadDeferred);
        []<int... Numbers>(std::integer_sequence<int, Numbers...>) {
            (ClassQuestion<Numbers>::wrap(kClassQuestions[Numbers]), ...);
        }
        (std::make_integer_sequence<int, kClassQuestions.size()>());
    }
}

void deferClass(std::string_view name, std::string_view file) {
    if (std::string key = lowerCaseClassName(name);
        !isDeclared(key) && deferredClasses.try_emplace(std::move(key), file).second) {
        // Including the file now would have taken a resource id, and compiling it later takes none.
        ++EG(regular_list).nNextFreeElement;
    }
}

bool isDeferred(std::string_view name) {
    return deferredClasses.contains(lowerCaseClassName(name));
}

}  // namespace tandem::shortcuts
