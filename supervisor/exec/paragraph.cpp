#include "supervisor/exec/paragraph.h"

#include "supervisor/results/text.h"

namespace tandem {

std::string printableParagraph(std::string_view text) {
    std::string out;
    for (std::size_t end = 0; (end = text.find_first_of("\t\n")) != std::string_view::npos;) {
        const bool crlf = text.substr(0, end + 1).ends_with("\r\n");
        out += printable(text.substr(0, end - (crlf ? 1 : 0))) + text[end];
        text.remove_prefix(end + 1);
    }
    return out + printable(text);
}

}  // namespace tandem
