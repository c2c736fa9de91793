#include "ext/shortcuts/deferred_classes.h"

#include <fcntl.h>

#include <unordered_map>

#include "ext/engine/call.h"
#include "ext/engine/class_name.h"
#include "ext/engine/descriptor.h"
#include "ext/engine/interrupts.h"
#include "ext/engine/native.h"
#include "ext/engine/scope_exit.h"
#include "ext/shortcuts/late_entries.h"

namespace tandem::shortcuts {
namespace {

/// The file of each class that is still to be compiled, by the class's name in lower case.
std::unordered_map<std::string, std::string> deferredClasses;

/// For a script that has used up all others.
Descriptor spareDescriptor;

LateEntries lateEntries;
bool hasDeferred = false;
bool isCompiling = false;
decltype(zend_autoload) usualAutoload = nullptr;

Descriptor anyDescriptor() {
    return Descriptor(open("/", O_PATH | O_CLOEXEC));
}

void requireDespiteShortage(const std::string& file) {
    if (anyDescriptor()) {
        requirePlainFile(file);
    } else {
        spareDescriptor = {};
        requirePlainFile(file);
        spareDescriptor = anyDescriptor();
    }
}

void compileDeferred(const std::string& key) {
    // The script may have required the file itself.
    if (const auto deferred = deferredClasses.extract(key); deferred && !isDeclared(key)) {
        // A signal's handler could need the very class that is half loaded.
        const PostponedInterrupts held;
        const ScopeExit done([nested = std::exchange(isCompiling, true), start = LateEntries::Moment::now()] {
            isCompiling = nested;
            if (!nested) {
                lateEntries.addSince(start);
            }
        });
        requireDespiteShortage(deferred.mapped());
    }
}

zend_class_entry* autoloadDeferred(zend_string* name, zend_string* lowerCaseName) {
    atBoundary([&] { compileDeferred(ZSTR_VAL(lowerCaseName)); });
    auto* type = static_cast<zend_class_entry*>(zend_hash_find_ptr(EG(class_table), lowerCaseName));
    return type != nullptr || EG(exception) != nullptr ? type : usualAutoload(name, lowerCaseName);
}

void compileAllDeferred() {
    while (!deferredClasses.empty()) {
        compileDeferred(std::string(deferredClasses.begin()->first));
    }
}

/// The first looks only for the classes of a test file, and the second leaves out PHPUnit's files.
bool ignoresPhpunitsOwn(const zend_execute_data* caller) {
    const zend_class_entry* scope = caller != nullptr && caller->func != nullptr ? caller->func->common.scope : nullptr;
    return scope != nullptr && (view(scope->name) == R"(PHPUnit\Runner\TestSuiteLoader)" ||
                                view(scope->name) == R"(PHPUnit\Util\GlobalState)");
}

/// For class_exists() and its kin, which may be told not to autoload, and for both names of class_alias().
void afterCompilingNamed(zif_handler original, INTERNAL_FUNCTION_PARAMETERS) {
    for (const zval& argument : std::span(ZEND_CALL_ARG(execute_data, 1), ZEND_NUM_ARGS() > 1 ? 2 : 0)) {
        if (Z_TYPE(argument) == IS_STRING) {
            atBoundary([&] { compileDeferred(lowerCaseClassName(view(Z_STR(argument)))); });
        }
    }
    original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

/// For functions after which the files may no longer be readable.
void afterCompilingAll(zif_handler original, INTERNAL_FUNCTION_PARAMETERS) {
    atBoundary(compileAllDeferred);
    original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

template <Listing Kind>
void listAsIfNotDeferred(zif_handler original, INTERNAL_FUNCTION_PARAMETERS) {
    const bool ignored = ignoresPhpunitsOwn(execute_data->prev_execute_data);
    if (!ignored) {
        atBoundary(compileAllDeferred);
    }
    original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (Z_TYPE_P(return_value) == IS_ARRAY && HT_IS_PACKED(Z_ARR_P(return_value))) {
        ignored ? lateEntries.leaveOut(Kind, Z_ARR_P(return_value))
                : lateEntries.putInPlace(Kind, Z_ARR_P(return_value));
    }
}

constexpr std::array<BuiltinWrapper, 17> kDeferralWrappers{{
    {"class_alias", afterCompilingNamed},
    {"class_exists", afterCompilingNamed},
    {"class_implements", afterCompilingNamed},
    {"class_parents", afterCompilingNamed},
    {"class_uses", afterCompilingNamed},
    {"enum_exists", afterCompilingNamed},
    {"interface_exists", afterCompilingNamed},
    {"trait_exists", afterCompilingNamed},
    {"chroot", afterCompilingAll},
    {"posix_seteuid", afterCompilingAll},
    {"posix_setrlimit", afterCompilingAll},
    {"posix_setuid", afterCompilingAll},
    {"get_declared_classes", listAsIfNotDeferred<Listing::Classes>},
    {"get_declared_interfaces", listAsIfNotDeferred<Listing::Interfaces>},
    {"get_declared_traits", listAsIfNotDeferred<Listing::Traits>},
    {"get_included_files", listAsIfNotDeferred<Listing::Files>},
    {"get_required_files", listAsIfNotDeferred<Listing::Files>},
}};

}  // namespace

void prepareToDefer() {
    if (usualAutoload == nullptr) {
        usualAutoload = std::exchange(zend_autoload, autoloadDeferred);
    }
    wrapBuiltins<kDeferralWrappers>();
}

void deferClass(std::string_view name, std::string_view file) {
    if (!std::exchange(hasDeferred, true)) {
        lateEntries.markPlace();
        spareDescriptor = outOfTheWay(anyDescriptor().get(), "keep a spare descriptor");
    }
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
