#include "ext/engine/lazy.h"

namespace tandem {
namespace {

struct LazyObject {
    Filler* filler;
    zend_object object;

    static LazyObject& of(zend_object* object) {
        return *reinterpret_cast<LazyObject*>(reinterpret_cast<char*>(object) - offsetof(LazyObject, object));
    }
};

/// The standard handler `Handler`, for an object that is filled first.
template <auto Handler, typename Result, typename... Arguments>
Result filledFirst(zend_object* object, Arguments... arguments) {
    atBoundary([object] { fillIfLazy(object); });
    return Handler(object, arguments...);
}

const zend_object_handlers* lazyHandlers() {
    static const zend_object_handlers handlers = [] {
        zend_object_handlers lazy = std_object_handlers;
        lazy.offset = offsetof(LazyObject, object);
        lazy.read_property = [](zend_object* object, zend_string* name, int mode, void** cache, zval* result) {
            const auto* info = static_cast<zend_property_info*>(zend_hash_find_ptr(&object->ce->properties_info, name));
            if (info == nullptr || Z_ISUNDEF_P(OBJ_PROP(object, info->offset))) {
                atBoundary([object] { fillIfLazy(object); });
            }
            return zend_std_read_property(object, name, mode, cache, result);
        };
        lazy.write_property = filledFirst<zend_std_write_property>;
        lazy.has_property = filledFirst<zend_std_has_property>;
        lazy.get_property_ptr_ptr = filledFirst<zend_std_get_property_ptr_ptr>;
        lazy.get_properties = filledFirst<zend_std_get_properties>;
        lazy.clone_obj = filledFirst<zend_objects_clone_obj>;
        lazy.compare = [](zval* left, zval* right) {
            for (zval* side : {left, right}) {
                if (Z_TYPE_P(side) == IS_OBJECT) {
                    atBoundary([side] { fillIfLazy(Z_OBJ_P(side)); });
                }
            }
            return zend_std_compare_objects(left, right);
        };
        lazy.get_gc = [](zend_object* object, zval** table, int* count) {
            zend_get_gc_buffer* buffer = zend_get_gc_buffer_create();
            for (int slot = 0; object->properties == nullptr && slot < object->ce->default_properties_count; ++slot) {
                zend_get_gc_buffer_add_zval(buffer, OBJ_PROP_NUM(object, slot));
            }
            if (Filler* filler = LazyObject::of(object).filler; filler != nullptr && filler->held() != nullptr) {
                zend_get_gc_buffer_add_zval(buffer, filler->held());
            }
            zend_get_gc_buffer_use(buffer, table, count);
            return object->properties;
        };
        lazy.free_obj = [](zend_object* object) {
            delete std::exchange(LazyObject::of(object).filler, nullptr);
            zend_object_std_dtor(object);
        };
        return lazy;
    }();
    return &handlers;
}

}  // namespace

Value makeLazy(zend_class_entry* type, std::unique_ptr<Filler> filler) {
    auto* lazy = static_cast<LazyObject*>(zend_object_alloc(sizeof(LazyObject), type));
    lazy->filler = filler.release();
    zend_object_std_init(&lazy->object, type);
    object_properties_init(&lazy->object, type);
    lazy->object.handlers = lazyHandlers();
    return Value::adopt(&lazy->object);
}

Filler* fillerOf(zend_object* object) {
    return object->handlers == lazyHandlers() ? LazyObject::of(object).filler : nullptr;
}

void fillIfLazy(zend_object* object) {
    if (fillerOf(object) != nullptr) {
        const std::unique_ptr<Filler> filler(std::exchange(LazyObject::of(object).filler, nullptr));
        filler->fill(object);
    }
}

void copyProperties(zend_object* source, zend_object* target) {
    for (int index = 0; index < source->ce->default_properties_count; ++index) {
        Z_PROP_FLAG_P(OBJ_PROP_NUM(target, index)) = 0;
        Value(OBJ_PROP_NUM(source, index)).moveTo(OBJ_PROP_NUM(target, index));
    }
}

}  // namespace tandem
