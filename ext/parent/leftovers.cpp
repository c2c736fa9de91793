#include "ext/parent/leftovers.h"

#include <fcntl.h>

#include "ext/engine/call.h"
#include "ext/engine/cycle_watch.h"
#include "ext/engine/descriptor.h"
#include "ext/engine/lazy.h"
#include "ext/phpunit/internals.h"
#include "ext/phpunit/tree.h"

namespace tandem {
namespace {

class Silence {
public:
    Silence() {
        const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC), "open /dev/null");
        for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
            real_.emplace_back(fcntl(stream, F_DUPFD_CLOEXEC, 3), "keep the real output");
            dup2(nowhere.get(), stream);
        }
        php_output_start_devnull();
    }
    Silence(const Silence&) = delete;
    Silence& operator=(const Silence&) = delete;
    ~Silence() {
        php_output_discard();
        dup2(real_[0].get(), STDOUT_FILENO);
        dup2(real_[1].get(), STDERR_FILENO);
        EG(exit_status) = exitStatus_;
    }

private:
    std::vector<Descriptor> real_;
    int exitStatus_ = EG(exit_status);
};

bool anyDestructorPending() {
    const zend_objects_store& store = EG(objects_store);
    return std::any_of(store.object_buckets + 1, store.object_buckets + store.top, [](const zend_object* object) {
        return IS_OBJ_VALID(object) && object->ce->destructor != nullptr && object->ce->type == ZEND_USER_CLASS &&
               (OBJ_FLAGS(object) & IS_OBJ_DESTRUCTOR_CALLED) == 0 && !view(object->ce->name).starts_with("PHPUnit\\");
    });
}

}  // namespace

void releaseSilently(std::vector<Value> tests) {
    if (tests.empty() || !anyDestructorPending()) {
        return;
    }
    const Silence silence;
    const CycleWatch watch(true);
    for (Value& test : tests) {
        // An unread description of the test may outlive it, and holds its data.
        if (const Value description = phpunit::testValueObject.of(test); !description.isNull()) {
            for (const auto data : Items(callMethod(phpunit::testMethodData.of(description), "asArray"))) {
                fillIfLazy(data.object());
            }
        }
        phpunit::setProvidedData(test.object(), phpunit::dataName(test.object()), Value::emptyArray());
        zend_clear_exception();
        test = Value();
        zend_clear_exception();
    }
    gc_collect_cycles();
    zend_clear_exception();
}

}  // namespace tandem
