// Borrows the opcache that the CLI has loaded and left off, as storage for compiled code, while its settings and its
// functions go on saying that it is off. Call these in their order here.
#pragma once

namespace tandem::warm {

/// Before opcache starts. A template ends here if the user has opcache on.
void askForOpcache();

/// After it has read its settings, and before it acts on them.
void configureOpcache();

/// Not so if PHP has no opcache, or `opcache.enable` is off.
bool opcacheIsBorrowed();

void disguiseOpcache();

}  // namespace tandem::warm
