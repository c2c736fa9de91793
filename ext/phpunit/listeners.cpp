#include "ext/phpunit/listeners.h"

#include "ext/engine/native.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/settings.h"
#include "supervisor/protocol/settings.h"

namespace tandem::phpunit {
namespace {

zend_class_entry* nativeListenerClass = nullptr;
std::unordered_map<zend_object*, std::function<void(zend_object*)>> nativeListeners;

void listenNatively(zend_execute_data* execute_data, zval* /*result*/) {
    const auto listener = nativeListeners.find(Z_OBJ_P(ZEND_THIS));
    if (listener != nativeListeners.end() && ZEND_NUM_ARGS() == 1) {
        atBoundary([&] {
            const FrameSwitch dispatcher(execute_data->prev_execute_data);
            listener->second(Value(ZEND_CALL_ARG(execute_data, 1)).object());
        });
    }
}

/// An anonymous class is named after the interface it implements, so the file decides.
std::string_view fileOf(const zend_class_entry* type) {
    return type->type == ZEND_USER_CLASS ? view(type->info.user.filename) : "";
}

bool isPhpunitsOwn(const zend_object* listener) {
    const std::string_view file = fileOf(application.get());
    return fileOf(listener->ce).starts_with(file.substr(0, file.rfind("TextUI")));
}

}  // namespace

zend_object* mainDispatcher() {
    static zend_object* const dispatcher =
        directOfDeferring.of(deferringOfFacade.of(callStatic(facade.get(), "instance"))).object();
    return dispatcher;
}

zend_object* mainEmitter() {
    static const Value main = emitter.call();
    return main.object();
}

Listeners::Listeners(Placements overrides, bool inWorker) : overrides_(std::move(overrides)) {
    bootstrapExtension.handle([this, inWorker](Call& call) -> Answer {
        const std::string name(Value(call.argument(0)).text());
        const Placement placement = extensions_[name] = placementOfExtension(name, overrides_);
        if (inWorker && placement == Placement::Parent) {
            return Value();
        }
        const auto claim = [this](Placement side) {
            forEach([&](zend_object* listener, std::string_view) { placements_.try_emplace(listener, side); });
        };
        claim(Placement::Both);
        call.proceed();
        claim(placement);
        return Value();
    });
}

void Listeners::checkOverrides() const {
    for (const auto& entry : overrides_) {
        if (!extensions_.empty() && findClass(entry.first) == nullptr) {
            throw UsageError("tandem.json places the extension " + entry.first +
                             ", but there is no such class; name it as <bootstrap class> in phpunit.xml does");
        }
    }
}

std::optional<Placement> Listeners::placementOf(zend_object* listener, bool isTracer) const {
    if (isPhpunitsOwn(listener)) {
        return std::nullopt;
    }
    const auto claimed = placements_.find(listener);
    const Placement placement = claimed != placements_.end() ? claimed->second : Placement::Both;
    const bool onlyReports = isTracer || fileOf(listener->ce).find("/nunomaduro/collision/") != std::string::npos;
    return placement == Placement::Both && onlyReports ? Placement::Parent : placement;
}

void Listeners::forEach(const std::function<void(zend_object*, std::string_view)>& visit) {
    for (const auto tracer : Items(tracers.of(mainDispatcher()))) {
        visit(tracer.object(), "");
    }
    for (const auto list : Items(subscribers.of(mainDispatcher()))) {
        for (const auto subscriber : Items(list.value)) {
            visit(subscriber.object(), view(list.name));
        }
    }
}

void Listeners::edit(const std::function<Value(const Value&, std::string_view)>& edit) {
    // A listener that is removed may own something that the tests need, such as a server.
    static const std::array<Value, 2> registered{tracers.of(mainDispatcher()), subscribers.of(mainDispatcher())};
    tracers.set(mainDispatcher(), edit(tracers.of(mainDispatcher()), ""));
    Value edited = Value::emptyArray();
    for (const auto list : Items(subscribers.of(mainDispatcher()))) {
        if (const Value kept = edit(list.value, view(list.name)); Items(kept).size() > 0) {
            edited.put(list.key(), kept);
        }
    }
    subscribers.set(mainDispatcher(), edited);
}

bool Listeners::anyForeign() {
    bool found = hasExtensions();
    forEach([&found](zend_object* listener, std::string_view) { found = found || !isPhpunitsOwn(listener); });
    return found;
}

void registerNativeListener() {
    static const std::array<zend_function_entry, 3> methods{nativeFunction("notify", listenNatively),
                                                            nativeFunction("trace", listenNatively)};
    zend_class_entry definition;
    INIT_CLASS_ENTRY(definition, "tandem\\internal\\listener", methods.data());
    nativeListenerClass = zend_register_internal_class(&definition);
    nativeListenerClass->ce_flags |= ZEND_ACC_FINAL;
    unlist(CG(class_table), view(nativeListenerClass->name));
}

Value nativeListener(std::function<void(zend_object*)> listen) {
    Value listener = Value::blank(nativeListenerClass);
    nativeListeners[listener.object()] = std::move(listen);
    return listener;
}

}  // namespace tandem::phpunit
