#include "supervisor/exec/text.h"

#include "supervisor/protocol/message.h"

namespace tandem {
namespace {

/// The length of the control character or non-character that `text` starts with, or 0.
std::size_t unprintableLength(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if ((first < 0x20 && first != '\t') || first == 0x7f) {
        return 1;
    }
    if (first == 0xc2 && static_cast<unsigned char>(text[1]) < 0xa0) {
        return 2;
    }
    return text.starts_with("\uFFFE") || text.starts_with("\uFFFF") ? 3 : 0;
}

std::string spellOutControls(std::string_view bytes, bool keepLines) {
    const std::string valid = validUtf8(bytes);
    std::string out;
    for (std::string_view rest = valid; !rest.empty();) {
        if (keepLines && rest.starts_with("\r\n")) {
            rest.remove_prefix(1);
        }
        const std::size_t length = keepLines && rest[0] == '\n' ? 0 : unprintableLength(rest);
        if (length == 0) {
            out += rest[0];
        } else {
            const std::string quoted = Json(rest.substr(0, length)).dump(-1, ' ', true);
            out.append(quoted, 1, quoted.size() - 2);
        }
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return out;
}

}  // namespace

std::string validUtf8(std::string_view bytes) {
    return Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace)).get<std::string>();
}

std::string printableText(std::string_view bytes) {
    return spellOutControls(bytes, true);
}

std::string printableLine(std::string_view bytes) {
    return spellOutControls(bytes, false);
}

}  // namespace tandem
