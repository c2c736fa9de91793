#include "ext/engine/process.h"

#include <dlfcn.h>

#include <cstring>
#include <filesystem>
#include <fstream>

namespace tandem {
namespace {

std::string& rememberedDirectory() {
    static std::string directory;
    return directory;
}

Strings readList(const char* file) {
    std::ifstream stream(file);
    if (!stream) {
        throw std::runtime_error(std::string("cannot read ") + file + ", which says how to start a worker");
    }
    Strings list;
    for (std::string entry; std::getline(stream, entry, '\0');) {
        list.push_back(entry);
    }
    return list;
}

/// The array in a superglobal, ready for writing. Null if the script has replaced it by something else.
zend_array* superglobal(std::string_view name) {
    zend_is_auto_global_str(name.data(), name.size());
    zval* variable = zend_hash_str_find_ind(&EG(symbol_table), name.data(), name.size());
    if (variable == nullptr) {
        return nullptr;
    }
    ZVAL_DEREF(variable);
    if (Z_TYPE_P(variable) != IS_ARRAY) {
        return nullptr;
    }
    SEPARATE_ARRAY(variable);
    return Z_ARR_P(variable);
}

}  // namespace

Strings toStrings(const Value& array) {
    Strings strings;
    for (const auto item : Items(array)) {
        zend_string* string = zval_get_string(item.value);
        strings.emplace_back(view(string));
        zend_string_release(string);
    }
    return strings;
}

Value toArray(const Strings& strings) {
    Value array = Value::emptyArray();
    for (const std::string& string : strings) {
        array.push(string);
    }
    return array;
}

std::string extensionPath() {
    Dl_info extension{};
    dladdr(reinterpret_cast<void*>(&extensionPath), &extension);
    return std::filesystem::weakly_canonical(std::filesystem::path(launchDirectory()) / extension.dli_fname);
}

Strings launchCommand() {
    Strings command = readList("/proc/self/cmdline");
    command.at(0) = std::filesystem::read_symlink("/proc/self/exe");
    return command;
}

Strings launchEnvironment() {
    return readList("/proc/self/environ");
}

Strings currentEnvironment() {
    // PHP 8.2 loads extensions so that a plain `environ` would be libc's stale copy, not the program's.
    char** const* variables = static_cast<char***>(dlsym(dlopen(nullptr, RTLD_LAZY), "environ"));
    Strings list;
    for (char** entry = *variables; *entry != nullptr; ++entry) {
        list.emplace_back(*entry);
    }
    return list;
}

const std::string& launchDirectory() {
    return rememberedDirectory();
}

void rememberLaunchDirectory() {
    std::error_code removed;
    rememberedDirectory() = std::filesystem::current_path(removed);
}

bool scriptCanRestart() {
    const char* script = SG(request_info).path_translated;
    return script != nullptr && std::string_view(script) != "Standard input code";
}

void exportVariable(const char* name, const std::string& value) {
    setenv(name, value.c_str(), 1);
    for (const std::string_view global : {"_ENV", "_SERVER"}) {
        if (zend_array* variables = superglobal(global)) {
            zval text;
            ZVAL_STRINGL(&text, value.data(), value.size());
            zend_hash_str_update(variables, name, std::strlen(name), &text);
        }
    }
}

void editScriptArguments(const std::function<Strings(const Strings&)>& edit) {
    for (zend_array* variables : {superglobal("_SERVER"), &EG(symbol_table)}) {
        zval* list = variables != nullptr ? zend_hash_str_find_ind(variables, "argv", 4) : nullptr;
        if (list == nullptr || Z_TYPE_P(Value(list).get()) != IS_ARRAY) {
            continue;
        }
        const Strings before = toStrings(list);
        const Strings after = edit(before);
        if (after != before) {
            toArray(after).moveTo(list);
            if (zval* count = zend_hash_str_find_ind(variables, "argc", 4)) {
                Value(after.size()).moveTo(count);
            }
        }
    }
}

}  // namespace tandem
