// From 12.5 on, PHPUnit compiles all of its thousand classes at the start, so that nothing a test does to autoloaders,
// stream wrappers or error handlers can get in their way. This defers them.
#include <filesystem>

#include "ext/phpunit/composer.h"
#include "ext/phpunit/internals.h"
#include "ext/shortcuts/deferred_classes.h"
#include "ext/shortcuts/shortcut.h"

namespace tandem::shortcuts {
namespace {

Hook preloadAll{phpunit::application, "preload"};

Class excludeList{R"(PHPUnit\Util\ExcludeList)"};

/// PHP lets a file use a class above its declaration only if the parent is compiled already, so these, which projects
/// extend, are compiled at once with their own parents. So is the one parent that deferred classes have in another
/// package, which would come through the project's autoloaders.
constexpr std::array kBaseClasses{R"(PHPUnit\Framework\AssertionFailedError)",
                                  R"(PHPUnit\Framework\Constraint\BinaryOperator)",
                                  R"(PHPUnit\Framework\Constraint\Count)",
                                  R"(PHPUnit\Framework\Constraint\TraversableContains)",
                                  R"(PHPUnit\Framework\Constraint\UnaryOperator)",
                                  R"(PHPUnit\Framework\MockObject\Rule\InvocationOrder)",
                                  R"(PHPUnit\Framework\TestCase)",
                                  R"(SebastianBergmann\Comparator\ObjectComparator)",
                                  R"(SebastianBergmann\Comparator\ScalarComparator)",
                                  R"(PhpParser\NodeVisitorAbstract)"};

Answer deferPreloading(Call& /*call*/) {
    const zval* autoloader = zend_get_constant_str(ZEND_STRL("PHPUNIT_COMPOSER_INSTALL"));
    if (autoloader == nullptr || Z_TYPE_P(autoloader) != IS_STRING) {
        return kRunMethod;
    }
    const std::string vendor = std::filesystem::canonical(Z_STRVAL_P(autoloader)).parent_path();
    // PHPUnit compiles a file with the same map, which in an application has tens of thousands of entries.
    const zval* loader = phpunit::composerLoadersByVendor.find() != nullptr
                             ? zend_hash_str_find(Value(phpunit::composerLoadersByVendor.staticSlot()).array(),
                                                  vendor.data(), vendor.size())
                             : nullptr;
    // Some releases preload nothing below a folder named "tests".
    if (loader == nullptr || vendor.find("/tests/") != std::string::npos) {
        return kRunMethod;
    }
    const std::array folders{vendor + phpunit::kMappedPhpunitPackages, vendor + phpunit::kMappedSebastianPackages};
    std::vector<std::pair<Value, Value>> own;
    for (const auto entry : Items(phpunit::composerClassMap.of(Value(loader)))) {
        const Value name = entry.key();
        if (!name.text().starts_with("PHPUnit\\") && !name.text().starts_with("SebastianBergmann\\")) {
            continue;
        }
        // PHPUnit itself must judge classes of these namespaces in other folders, such as in its own checkout.
        const std::string_view file = Value(entry.value).text();
        if (!file.starts_with(folders[0]) && !file.starts_with(folders[1])) {
            return kRunMethod;
        }
        own.emplace_back(name, entry.value);
    }
    prepareToDefer();
    for (const auto& [name, file] : own) {
        deferClass(name.text(), file.text());
    }
    std::ranges::for_each(kBaseClasses, findClass);
    // Later releases also fill this list, which loads a class of each package that PHPUnit uses.
    if (preloadAll.mentions(excludeList.name())) {
        callMethod(construct(excludeList.get(), true), "getExcludedDirectories");
    }
    return Value();
}

Shortcut preloadShortcut{
    "preload", {preloadAll}, [](Shortcut& shortcut) { shortcut.handle(preloadAll, deferPreloading); }, true};

}  // namespace
}  // namespace tandem::shortcuts
