#include "supervisor/process/shell_command.h"

#include <unistd.h>
#include "supervisor/protocol/ends.h"

namespace tandem {

ShellCommand::ShellCommand(Loop& loop, const std::string& line, std::vector<std::string> environment,
                           std::string directory, std::function<void(Termination, const std::string&)> onExit) {
    Ends ends = openPipe();
    pipe_ = std::make_unique<Channel>(loop, std::move(ends.reading), [this] { output_.append(pipe_->read()); });
    Launch launch{{"/bin/sh", "-c", line},
                  std::move(environment),
                  std::move(directory),
                  {{STDOUT_FILENO, ends.writing.get()}, {STDERR_FILENO, ends.writing.get()}}};
    child_ = std::make_unique<Child>(loop, std::move(launch), [this, onExit = std::move(onExit)](Termination end) {
        running_ = false;
        output_.append(pipe_->read());
        onExit(end, output_.take());
    });
}

}  // namespace tandem
