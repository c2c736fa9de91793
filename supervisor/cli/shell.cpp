#include "supervisor/cli/shell.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <memory>
#include <string_view>
#include <system_error>

namespace tandem {
namespace {

std::string shellWord(const std::string& word) {
    const auto plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("%+,-./:=@_").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, plain)) {
        return word;
    }
    std::string quoted = "'";
    for (const char letter : word) {
        quoted += letter == '\'' ? std::string_view(R"('\'')") : std::string_view(&letter, 1);
    }
    return quoted + "'";
}

}  // namespace

std::string shellLine(const std::vector<std::string>& words) {
    std::string command;
    for (const std::string& word : words) {
        command += command.empty() ? "" : " ";
        command += shellWord(word);
    }
    return command;
}

CapturedOutput captureOutput(const std::vector<std::string>& words) {
    const std::string command = "exec </dev/null 2>&1 " + shellLine(words);
    std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "re"), pclose);
    if (!pipe) {
        throw std::system_error(errno, std::generic_category(), "cannot start " + words.front());
    }
    CapturedOutput output;
    std::array<char, 4096> buffer{};
    while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), pipe.get())) {
        output.text.append(buffer.data(), count);
    }
    output.succeeded = pclose(pipe.release()) == 0;
    return output;
}

}  // namespace tandem
