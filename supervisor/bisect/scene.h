// What the history says about one failure. A class is known by the number of its first part.
#pragma once

#include <string>

#include "supervisor/bisect/search.h"
#include "supervisor/bisect/test_name.h"
#include "supervisor/results/history.h"

namespace tandem {

struct Scene {
    TestName test;
    std::size_t ownClass = 0;
    std::size_t slot = 0;
    bool split = false;      ///< Another worker ran some of the class.
    ClassList onWorker{};    ///< What the same process ran before it.
    ClassList inSuite{};     ///< What precedes it in suite order.
    ClassList concurrent{};  ///< What other processes ran at the same time.
};

/// `query` may lack the class's namespace, the class or the method. Throws UsageError unless it picks out a failure.
Scene findScene(const History& history, const std::string& query);

}  // namespace tandem
