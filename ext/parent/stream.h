// The results that the supervisor sends, read one frame at a time, and how the run ends.
#pragma once

#include "ext/parent/link.h"
#include "ext/parent/shutdown_output.h"

namespace tandem {

class ResultStream {
public:
    explicit ResultStream(ParentLink& link) : link_(link) {}

    /// Sends a request and waits for the answer of this type. Throws if the supervisor reports an error instead.
    Json ask(const Json& request, const char* answer);

    /// The next frame of a part, valid until the next call. Null once no more will come.
    const Frame* peek();
    void pop() { frame_.reset(); }

    /// Tells the supervisor that the parent has stopped.
    void halt();

    /// Ends the run as SIGINT to the parent would, but sends no signal to the workers.
    void interruptFromWorker();

    /// Discards what is left, and waits until the workers have exited.
    void finish();

    /// Notes something that fails the run, though no test is to blame.
    void addFault(std::string sentence) { faults_.push_back(std::move(sentence)); }

    /// Why the run could not go on.
    [[nodiscard]] const std::optional<std::string>& error() const { return error_; }
    [[nodiscard]] bool halted() const { return halted_; }
    [[nodiscard]] bool interrupted() const { return interrupted_; }
    [[nodiscard]] const std::vector<std::string>& faults() const { return faults_; }
    /// What subscribers in workers have warned of outside any step.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
    /// What to say after the report.
    [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }
    [[nodiscard]] const std::vector<WorkerExit>& exits() const { return exits_; }

private:
    Frame receive();
    Json readMessage(std::string_view payload);
    void noticeInterrupts();

    ParentLink& link_;
    std::optional<Frame> frame_;
    std::optional<std::string> error_;
    std::vector<std::string> faults_;
    std::vector<std::string> warnings_;
    std::vector<std::string> notes_;
    std::vector<WorkerExit> exits_;
    bool halted_ = false;
    bool interrupted_ = false;
    bool dying_ = false;
    bool ended_ = false;
};

}  // namespace tandem
