#include "ext/engine/patch.h"

#include <cstring>
#include <unordered_map>

#include "ext/engine/hook.h"
#include "ext/engine/ini.h"
#include "ext/engine/native.h"
#include "supervisor/protocol/version.h"

namespace tandem {
namespace {

zend_ast_process_t previousAstProcess = nullptr;
bool handledOnly = false;

/// The numbers of the hooks of each class, by the class's full name.
const std::unordered_multimap<std::string_view, std::size_t>& hooksByClass() {
    static const auto index = [] {
        std::unordered_multimap<std::string_view, std::size_t> hooks;
        for (std::size_t number = 0; number < Hook::all().size(); ++number) {
            for (const std::string_view name : spellings(Hook::all()[number]->owner().name())) {
                hooks.emplace(name, number);
            }
        }
        return hooks;
    }();
    return index;
}

zend_ast* callOf(std::string_view function, zend_ast* arguments) {
    const std::string key = unlistedName(function);
    zend_ast* name = zend_ast_create_zval_from_str(zend_string_init(key.data(), key.size(), false));
    name->attr = ZEND_NAME_FQ;
    return zend_ast_create_2(ZEND_AST_CALL, name, arguments);
}

void patchMethod(zend_ast_decl* method, std::size_t number) {
    zend_ast*& body = method->child[2];
    zend_ast* returnType = method->child[3];
    const bool isVoid = returnType != nullptr && returnType->kind == ZEND_AST_ZVAL &&
                        zend_string_equals_literal_ci(zend_ast_get_str(returnType), "void");
    // New nodes take the compiler's current line, which is the file's last by now.
    auto line = CG(zend_lineno);
    CG(zend_lineno) = static_cast<decltype(line)>(method->start_lineno);
    zend_ast* argument = zend_ast_create_zval_from_long(static_cast<zend_long>(number) | (isVoid ? Hook::kVoid : 0));
    zend_ast* entered = callOf(Hook::kEnter, zend_ast_create_list_1(ZEND_AST_ARG_LIST, argument));
    zend_ast* answer = isVoid ? nullptr : callOf(Hook::kAnswer, zend_ast_create_list_0(ZEND_AST_ARG_LIST));
    zend_ast* branch = zend_ast_create_2(ZEND_AST_IF_ELEM, entered, zend_ast_create_1(ZEND_AST_RETURN, answer));
    body = zend_ast_create_list_2(ZEND_AST_STMT_LIST, zend_ast_create_list_1(ZEND_AST_IF, branch), body);
    CG(zend_lineno) = line;
}

std::span<zend_ast*> childrenOf(zend_ast* list) {
    return {zend_ast_get_list(list)->child, zend_ast_get_list(list)->children};
}

void patchClass(std::string_view space, zend_ast_decl* declaration) {
    const auto [first, last] = hooksByClass().equal_range(std::string(space) + '\\' + ZSTR_VAL(declaration->name));
    for (auto entry = first; entry != last; ++entry) {
        const Hook& hook = *Hook::all()[entry->second];
        if (handledOnly && !hook.handled()) {
            continue;
        }
        const auto names = spellings(hook.name());
        for (zend_ast* member : childrenOf(declaration->child[2])) {
            auto* method = reinterpret_cast<zend_ast_decl*>(member);
            if (member != nullptr && member->kind == ZEND_AST_METHOD && method->child[2] != nullptr &&
                std::ranges::count(names, view(method->name)) > 0) {
                patchMethod(method, entry->second);
            }
        }
    }
}

void patchStatements(zend_ast* statements, std::string_view space) {
    for (zend_ast* statement : childrenOf(statements)) {
        if (statement != nullptr && statement->kind == ZEND_AST_NAMESPACE) {
            space = statement->child[0] != nullptr ? view(zend_ast_get_str(statement->child[0])) : "";
            if (statement->child[1] != nullptr) {
                patchStatements(statement->child[1], space);
            }
        } else if (statement != nullptr && statement->kind == ZEND_AST_CLASS &&
                   (space.starts_with("PHPUnit") || space.starts_with("SebastianBergmann"))) {
            patchClass(space, reinterpret_cast<zend_ast_decl*>(statement));
        }
    }
}

void processAst(zend_ast* file) {
    if (previousAstProcess != nullptr) {
        previousAstProcess(file);
    }
    if (file != nullptr && file->kind == ZEND_AST_STMT_LIST) {
        patchStatements(file, "");
    }
}

}  // namespace

void startPatching() {
    previousAstProcess = std::exchange(zend_ast_process, processAst);
    // Opcache keys its file cache by this, so patched code reaches only a PHP with the very same Tandem.
    for (const Hook* hook : Hook::all()) {
        zend_add_system_entropy(kVersion, hook->owner().name(), hook->name(), std::strlen(hook->name()));
    }
}

void patchHandledHooksOnly() {
    // Code in opcache's file cache serves later runs too, whose handlers are others.
    handledOnly = iniSetting("opcache.file_cache").empty();
}

}  // namespace tandem
