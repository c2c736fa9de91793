// The subscribers and tracers of PHPUnit's dispatcher, and on which side each belongs.
#pragma once

#include <unordered_map>

#include "ext/engine/value.h"
#include "ext/options/placement.h"

namespace tandem::phpunit {

/// The dispatcher that calls subscribers, below the one that holds events back.
zend_object* mainDispatcher();

/// The emitter of this run, as opposed to one that a test has made.
zend_object* mainEmitter();

class Listeners {
public:
    /// Installs a hook, so the object must stay where it is. A worker does not bootstrap the parent's extensions.
    Listeners(Placements overrides, bool inWorker);
    Listeners(const Listeners&) = delete;
    Listeners& operator=(const Listeners&) = delete;
    ~Listeners() = default;

    /// Nothing for PHPUnit's own. A subscriber that no extension registered runs on both sides.
    [[nodiscard]] std::optional<Placement> placementOf(zend_object* listener, bool isTracer) const;

    /// Throws if this run has extensions, and one that the user has placed is no class. Call once all are bootstrapped.
    void checkOverrides() const;
    /// The extensions bootstrapped so far.
    [[nodiscard]] const Placements& extensions() const { return extensions_; }

    /// Calls `visit` with each listener and the class of its event, which is empty for a tracer.
    static void forEach(const std::function<void(zend_object*, std::string_view)>& visit);

    /// Replaces the listeners of each event, and the tracers, by what `edit` makes of them.
    static void edit(const std::function<Value(const Value&, std::string_view)>& edit);

    /// Whether code other than PHPUnit's own listens now, or still may.
    static bool anyForeign();

private:
    Placements overrides_;
    Placements extensions_;
    std::unordered_map<zend_object*, Placement> placements_;
};

/// Registers the class behind nativeListener(), while the module starts.
void registerNativeListener();

/// A subscriber or tracer that calls `listen` with each event. Stack traces do not show it.
Value nativeListener(std::function<void(zend_object*)> listen);

}  // namespace tandem::phpunit
