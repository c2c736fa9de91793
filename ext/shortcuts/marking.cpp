#include "ext/shortcuts/marking.h"

#include "ext/phpunit/internals.h"

namespace tandem::shortcuts {
namespace {

Property cachedReader{phpunit::cachingParser, "reader"};
Property cacheOfClasses{phpunit::cachingParser, "classCache"};
Property cacheOfMethods{phpunit::cachingParser, "methodCache"};
Property cacheOfBoth{phpunit::cachingParser, "classAndMethodCache"};
Property firstInChain{phpunit::parserChain, "attributeReader"};
Property secondInChain{phpunit::parserChain, "annotationReader"};
Class attributeParser{R"(PHPUnit\Metadata\Parser\AttributeParser)"};
Class annotationParser{R"(PHPUnit\Metadata\Parser\AnnotationParser)"};
Method parseAttributes{attributeParser, "forMethod"};
Method parseAnnotations{annotationParser, "forMethod"};

bool isPhpunitsParser(const Value& parser) {
    if (!phpunit::cachingParser.describes(parser.object())) {
        return false;
    }
    const Value reader = cachedReader.of(parser);
    if (phpunit::parserChain.find() == nullptr) {
        return attributeParser.describes(reader.object());
    }
    return phpunit::parserChain.describes(reader.object()) &&
           attributeParser.describes(firstInChain.of(reader).object()) &&
           annotationParser.describes(secondInChain.of(reader).object());
}

Marking markingInSource(const zend_op_array& method) {
    const zend_string* comment = method.doc_comment;
    if (comment != nullptr && phpunit::parserChain.find() != nullptr && view(comment).find('@') != std::string::npos) {
        return Marking::Other;
    }
    if (method.attributes == nullptr) {
        return Marking::Nothing;
    }
    const zend_attribute* test =
        zend_get_attribute_str(method.attributes, ZEND_STRL(R"(phpunit\framework\attributes\test)"));
    // PHPUnit knows the attribute only in this spelling.
    const bool onlyTest = zend_hash_num_elements(method.attributes) == 1 && test != nullptr && test->argc == 0 &&
                          view(test->name) == R"(PHPUnit\Framework\Attributes\Test)";
    return onlyTest ? Marking::OnlyTest : Marking::Other;
}

/// How many items of metadata a cache of the parser's has under this key.
std::optional<std::uint32_t> cachedCount(Property& cache, std::string_view key) {
    const zval* entry =
        zend_hash_str_find(cache.of(phpunit::registeredParser.staticSlot()).array(), key.data(), key.size());
    return entry != nullptr ? std::optional(Items(phpunit::metadataItems.of(entry)).size()) : std::nullopt;
}

/// Whether a project has added metadata by writing into the parser's caches.
bool cachesHoldMore(std::string_view className, std::string_view method, std::uint32_t inSource) {
    static std::string key;
    key.assign(className).append("::").append(method);
    const auto ofBoth = cachedCount(cacheOfBoth, key);
    return cachedCount(cacheOfMethods, key).value_or(inSource) != inSource ||
           (ofBoth && *ofBoth != cachedCount(cacheOfClasses, className).value_or(0) + inSource);
}

}  // namespace

bool parserIsPhpunits() {
    static Value judged;
    static bool verdict = false;
    if (const zval* parser = phpunit::registeredParser.staticSlot();
        !zend_is_identical(const_cast<zval*>(parser), judged.get())) {
        judged = parser;
        verdict = !judged.isNull() && isPhpunitsParser(judged);
    }
    return verdict;
}

Marking markingOf(const zend_class_entry* type, const zend_function* method) {
    if (method == nullptr || method->type != ZEND_USER_FUNCTION || !parserIsPhpunits()) {
        return Marking::Other;
    }
    const Marking marking = markingInSource(method->op_array);
    const bool hasMore =
        marking == Marking::Other ||
        cachesHoldMore(view(type->name), view(method->common.function_name), marking == Marking::OnlyTest ? 1 : 0);
    return hasMore ? Marking::Other : marking;
}

std::vector<Source> withMarkingSources(std::vector<Source> sources) {
    sources.insert(sources.end(), {phpunit::cachingParser, phpunit::parseWithBoth, parseAttributes, parseAnnotations});
    return sources;
}

}  // namespace tandem::shortcuts
