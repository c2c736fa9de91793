#include "ext/shortcuts/fingerprint.h"

#include <fstream>
#include <sstream>
#include <unordered_map>

#include "supervisor/protocol/hash.h"

namespace tandem::shortcuts {
namespace {

constexpr std::initializer_list<std::uint64_t> kVerified{
#include "ext/shortcuts/verified.inc"
};

std::unordered_map<std::string, std::string> sourceFiles;

/// Not through PHP's wrapper for plain files, which a bootstrap may have replaced by one that edits the source.
std::string_view sourceOf(const std::string& file) {
    const auto [entry, isNew] = sourceFiles.try_emplace(file);
    if (isNew && file.starts_with("phar://")) {
        entry->second = callFunction("file_get_contents", file).text();
    } else if (isNew) {
        entry->second = (std::ostringstream() << std::ifstream(file).rdbuf()).str();
    }
    return entry->second;
}

bool isWordLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Leaves out comments, and the layout, namespaces and optional punctuation that the phar's build rewrites.
void appendCode(std::string& code, std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (line.starts_with("//") || line.starts_with("/*") || line.starts_with('*')) {
        return;
    }
    std::size_t word = code.size();
    for (const char letter : line) {
        if (letter == '\\') {
            code.resize(word);
        } else if ((letter == ')' || letter == ']') && code.ends_with(',')) {
            code.back() = letter;
        } else if (letter == ')' && code.ends_with('(')) {
            code.pop_back();
        } else if (std::isspace(static_cast<unsigned char>(letter)) == 0) {
            code.push_back(letter);
        }
        word = isWordLetter(letter) ? word : code.size();
    }
}

std::string codeOf(const zend_string* file, std::uint32_t firstLine, std::uint32_t lastLine) {
    std::string_view rest = sourceOf(ZSTR_VAL(file));
    std::string code = "=";
    for (std::uint32_t number = 1; number <= lastLine && !rest.empty(); ++number) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (number >= firstLine) {
            appendCode(code, line);
        }
    }
    return code;
}

}  // namespace

bool Fingerprint::isVerified() const {
    return std::ranges::binary_search(kVerified, hash);
}

std::string Fingerprint::text() const {
    return label + " #" + (std::ostringstream() << std::hex << hash).str();
}

Fingerprint fingerprintOf(const Source& source) {
    std::string label(spellings(source.owner->name()).front());
    label.erase(0, label.rfind('\\') + 1);
    std::string code;
    if (source.method != nullptr) {
        label.append("::").append(spellings(source.method->name()).front()).append("()");
        if (const zend_function* method = source.method->find()) {
            code = codeOf(method->op_array.filename, method->op_array.line_start, method->op_array.line_end);
        }
    } else if (const zend_class_entry* type = source.owner->find()) {
        code = codeOf(type->info.user.filename, type->info.user.line_start, type->info.user.line_end);
    }
    return {label, stableHash(code, stableHash(label))};
}

void forgetSourceFiles() {
    sourceFiles = {};
}

}  // namespace tandem::shortcuts
