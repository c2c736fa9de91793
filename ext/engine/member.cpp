#include "ext/engine/member.h"

namespace tandem {

std::vector<std::string_view> spellings(std::string_view name) {
    std::vector<std::string_view> found;
    for (std::size_t bar = name.find('|'); bar != std::string_view::npos; bar = name.find('|')) {
        found.push_back(name.substr(0, bar));
        name.remove_prefix(bar + 1);
    }
    found.push_back(name);
    return found;
}

zend_class_entry* Class::find() {
    if (!searched_) {
        for (const std::string_view spelling : spellings(name_)) {
            type_ = type_ == nullptr && mayExist(spelling) ? findClass(spelling) : type_;
        }
        searched_ = true;
    }
    return type_;
}

zend_class_entry* Class::require() {
    if (find() == nullptr) {
        throw std::runtime_error(std::string(name_) + " is missing");
    }
    return type_;
}

zend_function* Method::find() {
    if (function_ == nullptr && owner_.find() != nullptr) {
        for (const std::string_view spelling : spellings(name_)) {
            function_ = function_ != nullptr ? function_ : findMethod(owner_.get(), spelling);
        }
    }
    return function_;
}

bool Method::mentions(std::string_view text) {
    const std::span literals(get()->op_array.literals, get()->op_array.last_literal);
    return std::ranges::any_of(literals, [text](const zval& literal) {
        return Z_TYPE(literal) == IS_STRING && view(Z_STR(literal)).ends_with(text);
    });
}

zend_function* Method::require() {
    if (find() == nullptr) {
        throw std::runtime_error(label() + " is missing");
    }
    return function_;
}

zend_property_info* Property::find() {
    if (!searched_ && owner_.find() != nullptr) {
        for (const std::string_view spelling : spellings(name_)) {
            void* info = zend_hash_str_find_ptr(&owner_.get()->properties_info, spelling.data(), spelling.size());
            info_ = info_ != nullptr ? info_ : static_cast<zend_property_info*>(info);
        }
        searched_ = true;
    }
    return info_;
}

zval* Property::staticSlot() {
    if (CE_STATIC_MEMBERS(owner_.get()) == nullptr) {
        zend_class_init_statics(owner_.get());
    }
    return &CE_STATIC_MEMBERS(owner_.get())[require()->offset];
}

zend_property_info* Property::require() {
    if (find() == nullptr) {
        throw std::runtime_error(label() + " is missing");
    }
    return info_;
}

}  // namespace tandem
