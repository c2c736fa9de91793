#include "ext/phpunit/selection.h"

#include <algorithm>

#include "supervisor/protocol/bytes.h"
#include "supervisor/protocol/hash.h"

namespace tandem {

SelectedMethod SelectedMethod::slice(std::uint64_t from, std::uint64_t count) const {
    const auto first = tests.begin() + static_cast<std::ptrdiff_t>(from);
    return {name, provided, namesHash, dataHash, isProducer, {first, first + static_cast<std::ptrdiff_t>(count)}};
}

std::string Selection::toBytes() const {
    std::string out;
    putString(out, key);
    putNumber(out, first);
    for (const SelectedMethod& method : methods) {
        putString(out, method.name);
        putNumber(out, method.provided);
        putNumber(out, method.namesHash);
        putNumber(out, method.dataHash);
        putNumber(out, method.isProducer ? 1 : 0);
        putNumber(out, method.tests.size());
        for (const SelectedTest& test : method.tests) {
            putNumber(out, test.index);
            putString(out, test.name);
            putNumber(out, test.data);
        }
    }
    return out;
}

Selection Selection::fromBytes(std::span<const std::uint8_t> bytes) {
    ByteReader reader({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    Selection selection{std::string(reader.string()), reader.number(), {}};
    while (!reader.done()) {
        SelectedMethod method{
            std::string(reader.string()), reader.number(), reader.number(), reader.number(), reader.number() != 0, {}};
        for (std::uint64_t left = reader.number(); left > 0; --left) {
            method.tests.push_back({reader.number(), std::string(reader.string()), reader.number()});
        }
        selection.methods.push_back(std::move(method));
    }
    return selection;
}

Selection Selection::slice(std::uint64_t from, std::uint64_t to) const {
    Selection slice{key, std::max(from, first), {}};
    std::uint64_t position = first;
    for (const SelectedMethod& method : methods) {
        const std::uint64_t end = position + method.tests.size();
        if (position < to && end > from && from < to) {
            const std::uint64_t begin = std::max(from, position);
            slice.methods.push_back(method.slice(begin - position, std::min(to, end) - begin));
        }
        position = end;
    }
    return slice;
}

void Selection::append(Selection next) {
    for (SelectedMethod& method : next.methods) {
        if (!methods.empty() && methods.back().name == method.name) {
            std::ranges::move(method.tests, std::back_inserter(methods.back().tests));
        } else {
            methods.push_back(std::move(method));
        }
    }
}

std::uint64_t Selection::size() const {
    std::uint64_t size = 0;
    for (const SelectedMethod& method : methods) {
        size += method.tests.size();
    }
    return size;
}

std::uint64_t Selection::digest() const {
    std::uint64_t digest = 0;
    for (const SelectedMethod& method : methods) {
        for (const SelectedTest& test : method.tests) {
            digest += stableHash(method.name, stableHash(std::to_string(test.index)));
        }
    }
    return digest;
}

}  // namespace tandem
