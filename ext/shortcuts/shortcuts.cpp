#include "ext/shortcuts/shortcuts.h"
namespace tandem {
void installShortcuts(ShortcutContext) {}
void enableShortcuts() {}
void explainShortcuts() {}
}  // namespace tandem
