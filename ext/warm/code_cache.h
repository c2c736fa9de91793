// Decides, for each file that a template's child includes, between opcache and PHP's plain compiler.
//
// Opcache differs from that compiler in what it reports and declares, and takes a rewritten file for the old one. So
// the first child to include a file compiles it plainly, and notes what it finds. Later children use opcache for it
// only while the file is untouched and the two cannot differ.
#pragma once

namespace tandem::warm {

/// Call before opcache takes over the compiler.
void rememberPlainCompiler();

/// Call in the template.
void openCodeCache();

/// Call in each child, at the start and the end of its request.
void enterCodeCache();
void leaveCodeCache();

/// Whether a child has ended without finishing its request, and so perhaps while it was writing to the cache.
bool codeCacheIsDamaged();

}  // namespace tandem::warm
