// From 12.5 on, PHPUnit compiles all of its thousand classes at the start, so that nothing a test does to autoloaders,
// stream wrappers or error handlers can get in their way. This compiles each on first use, out of the reach of all
// three, and compiles them all for code that asks which classes exist.
#include <filesystem>
#include <unordered_map>

#include "ext/engine/class_name.h"
#include "ext/phpunit/internals.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Hook preloadAll{phpunit::application, "preload"};

/// The file of each class that is still to be compiled, by the class's name in lower case.
std::unordered_map<std::string, std::string> deferredClasses;

decltype(zend_autoload) usualAutoload = nullptr;

void compileDeferred(const std::string& name) {
    if (const auto deferred = deferredClasses.extract(name)) {
        requirePlainFile(deferred.mapped());
    }
}

zend_class_entry* autoloadDeferred(zend_string* name, zend_string* lowerCaseName) {
    atBoundary([&] { compileDeferred(ZSTR_VAL(lowerCaseName)); });
    auto* type = static_cast<zend_class_entry*>(zend_hash_find_ptr(EG(class_table), lowerCaseName));
    return type != nullptr || EG(exception) != nullptr ? type : usualAutoload(name, lowerCaseName);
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
        const zend_function* caller =
            execute_data->prev_execute_data != nullptr ? execute_data->prev_execute_data->func : nullptr;
        atBoundary([&] {
            // PHPUnit's loader only looks for the classes of a test file.
            while (!deferredClasses.empty() &&
                   (caller == nullptr || caller->common.scope != phpunit::suiteLoader.get())) {
                compileDeferred(std::string(deferredClasses.begin()->first));
            }
        });
        original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    }

    static void wrap(std::string_view function) {
        wrapBuiltin(findFunction(function), original, function.ends_with("_exists") ? aboutOne : aboutAll);
    }
};

Answer deferPreloading(Call& /*call*/) {
    const zval* autoloader = zend_get_constant_str(ZEND_STRL("PHPUNIT_COMPOSER_INSTALL"));
    if (autoloader == nullptr || Z_TYPE_P(autoloader) != IS_STRING || usualAutoload != nullptr) {
        return kRunMethod;
    }
    const std::string vendor = std::filesystem::canonical(Z_STRVAL_P(autoloader)).parent_path();
    const std::string classMap = vendor + "/composer/autoload_classmap.php";
    // Some releases preload nothing below a folder named "tests".
    if (!std::filesystem::exists(classMap) || vendor.find("/tests/") != std::string::npos) {
        return kRunMethod;
    }
    for (const auto entry : Items(requirePlainFile(classMap))) {
        const Value name = entry.key();
        if (!name.text().starts_with("PHPUnit\\") && !name.text().starts_with("SebastianBergmann\\")) {
            continue;
        }
        // PHPUnit itself must judge classes of these namespaces in other folders, such as in its own checkout.
        const std::string file(Value(entry.value).text());
        if (!file.starts_with(vendor + "/phpunit/") && !file.starts_with(vendor + "/sebastian/")) {
            deferredClasses.clear();
            return kRunMethod;
        }
        if (std::string key = lowerCaseClassName(name.text());
            !zend_hash_str_exists(EG(class_table), key.data(), key.size())) {
            deferredClasses.emplace(std::move(key), file);
        }
    }
    usualAutoload = std::exchange(zend_autoload, autoloadDeferred);
    ClassQuestion<0>::wrap("class_exists");
    ClassQuestion<1>::wrap("interface_exists");
    ClassQuestion<2>::wrap("trait_exists");
    ClassQuestion<3>::wrap("enum_exists");
    ClassQuestion<4>::wrap("get_declared_classes");
    ClassQuestion<5>::wrap("get_declared_interfaces");
    ClassQuestion<6>::wrap("get_declared_traits");
    return Value();
}

Shortcut preloadShortcut{
    "preload", {preloadAll}, [](Shortcut& shortcut) { shortcut.handle(preloadAll, deferPreloading); }, true};

}  // namespace
}  // namespace tandem::shortcuts
