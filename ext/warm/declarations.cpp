#include "ext/warm/declarations.h"

#include "ext/engine/call.h"
#include "ext/engine/class_name.h"

namespace tandem::warm {
namespace {

void collectDeclarations(zend_ast* statement, std::string& prefix, Declarations& found) {
    const auto name = [&] {
        return lowerCaseClassName(prefix + ZSTR_VAL(reinterpret_cast<zend_ast_decl*>(statement)->name));
    };
    switch (statement != nullptr ? statement->kind : 0) {
        case ZEND_AST_STMT_LIST:
            for (std::uint32_t index = 0; index < zend_ast_get_list(statement)->children; ++index) {
                collectDeclarations(zend_ast_get_list(statement)->child[index], prefix, found);
            }
            break;
        case ZEND_AST_NAMESPACE:
            prefix =
                statement->child[0] != nullptr ? std::string(view(zend_ast_get_str(statement->child[0]))) + '\\' : "";
            collectDeclarations(statement->child[1], prefix, found);
            break;
        case ZEND_AST_CLASS:
            found.classes.push_back(name());
            break;
        case ZEND_AST_FUNC_DECL:
            found.functions.push_back(name());
            break;
        case ZEND_AST_HALT_COMPILER:
            found.haltsCompiler = true;
            break;
        default:
            break;
    }
}

}  // namespace

Declarations Declarations::of(zend_ast* file) {
    Declarations found;
    std::string prefix;
    collectDeclarations(file, prefix, found);
    return found;
}

}  // namespace tandem::warm
