#include "ext/parent/own_children.h"

#include <sys/wait.h>

#include <fstream>
#include <iterator>
#include <set>

#include "ext/engine/call.h"
#include "ext/engine/native.h"

namespace tandem {
namespace {

std::set<pid_t> hiddenChildren;
zif_handler waitForAny = nullptr;
zif_handler waitForOne = nullptr;

bool onlyHiddenChildrenAreLeft() {
    std::ifstream list("/proc/thread-self/children");
    const std::set<pid_t> children(std::istream_iterator<pid_t>(list), {});
    return !children.empty() && std::ranges::includes(hiddenChildren, children);
}

template <zif_handler& Original>
void waitUnlessHidden(INTERNAL_FUNCTION_PARAMETERS) {
    const zval* process = ZEND_CALL_ARG(execute_data, 1);
    const bool forAny =
        &Original == &waitForAny || (ZEND_NUM_ARGS() > 0 && zval_get_long(const_cast<zval*>(process)) <= 0);
    if (forAny && onlyHiddenChildrenAreLeft()) {
        RETURN_LONG(-1);
    }
    Original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

}  // namespace

void hideChild(pid_t process) {
    if (hiddenChildren.empty()) {
        wrapBuiltin(findFunction("pcntl_wait"), waitForAny, waitUnlessHidden<waitForAny>);
        wrapBuiltin(findFunction("pcntl_waitpid"), waitForOne, waitUnlessHidden<waitForOne>);
    }
    hiddenChildren.insert(process);
}

int awaitChild(pid_t process) {
    int status = 0;
    while (process > 0 && waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

}  // namespace tandem
