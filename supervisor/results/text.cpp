#include "supervisor/results/text.h"

#include <unistd.h>

#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "supervisor/protocol/descriptor.h"
#include "supervisor/results/json_file.h"

namespace tandem {

std::string validUtf8(std::string_view text) {
    return nlohmann::json::parse(jsonText(text));
}

std::string printable(std::string_view text) {
    const std::string valid = validUtf8(text);
    std::ostringstream out;
    out << std::hex << std::setfill('0');
    for (std::size_t index = 0; index < valid.size(); ++index) {
        const auto byte = static_cast<unsigned char>(valid[index]);
        const bool highControl = byte == 0xc2 && static_cast<unsigned char>(valid[index + 1]) < 0xa0;
        if (byte < 0x20 || byte == 0x7f || highControl) {
            index += highControl ? 1 : 0;
            out << "\\x" << std::setw(2) << static_cast<int>(static_cast<unsigned char>(valid[index]));
        } else {
            out << valid[index];
        }
    }
    return out.str();
}

std::string spellSeconds(double seconds) {
    std::ostringstream out;
    out << std::setprecision(10) << seconds << (seconds == 1 ? " second" : " seconds");
    return out.str();
}

std::string spellDuration(double seconds) {
    std::ostringstream out;
    if (seconds < 60) {
        out << std::fixed << std::setprecision(seconds < 1 ? 2 : 1) << seconds << " s";
    } else {
        const auto whole = std::llround(seconds);
        out << whole / 60 << " min " << whole % 60 << " s";
    }
    return out.str();
}

}  // namespace tandem
