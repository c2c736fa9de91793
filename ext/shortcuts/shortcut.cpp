#include "ext/shortcuts/shortcut.h"

#include "ext/engine/ini.h"
#include "ext/shortcuts/fingerprint.h"
#include "supervisor/protocol/say.h"
#include "supervisor/protocol/settings.h"

namespace tandem {
namespace shortcuts {

Shortcut::Shortcut(const char* name, std::vector<Source> sources, void (*install)(Shortcut&), bool late)
    : name_(name), sources_(std::move(sources)), install_(install), late_(late) {
    all().push_back(this);
}

std::vector<Shortcut*>& Shortcut::all() {
    static std::vector<Shortcut*> shortcuts;
    return shortcuts;
}

void Shortcut::check() {
    checked_ = true;
    if (environmentValue("TANDEM_WITHOUT") == name_) {
        whyOff_ = "TANDEM_WITHOUT";
        return;
    }
    for (const Source& source : sources_) {
        if (const Fingerprint fingerprint = fingerprintOf(source); !fingerprint.isVerified()) {
            whyOff_.append(whyOff_.empty() ? "not verified: " : ", ").append(fingerprint.text());
        }
    }
    on_ = whyOff_.empty();
}

}  // namespace shortcuts

using shortcuts::Shortcut;

void installShortcuts(ShortcutContext context) {
    Shortcut::context = std::move(context);
    if (iniFlag("tandem.shortcuts")) {
        for (Shortcut* shortcut : Shortcut::all()) {
            shortcut->install_(*shortcut);
        }
    }
}

void enableShortcuts() {
    const std::string without = environmentValue("TANDEM_WITHOUT");
    const auto isNamed = [&without](const Shortcut* shortcut) { return without == shortcut->name_; };
    if (!without.empty() && std::ranges::none_of(Shortcut::all(), isNamed)) {
        std::string names;
        for (const Shortcut* shortcut : Shortcut::all()) {
            names.append(names.empty() ? "" : ", ").append(shortcut->name_);
        }
        rejectValue("TANDEM_WITHOUT", "the name of one shortcut (" + names + ')', without);
    }
    for (Shortcut* shortcut : Shortcut::all()) {
        if (!shortcut->late_ && iniFlag("tandem.shortcuts")) {
            shortcut->check();
        }
    }
    shortcuts::forgetSourceFiles();
}

void explainShortcuts() {
    for (Shortcut* shortcut : Shortcut::all()) {
        std::string state = "off (tandem.shortcuts=0)";
        if (iniFlag("tandem.shortcuts")) {
            state = shortcut->isOn() ? "on" : "off (" + shortcut->whyOff_ + ')';
        }
        sayOnStderr(std::string("shortcut ") + shortcut->name_ + ": " + state);
    }
}

}  // namespace tandem
