#include "ext/parent/shutdown_output.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <deque>
#include <list>
#include <unordered_map>

namespace tandem {
namespace {

std::list<std::string_view> linesOf(std::string_view text) {
    std::list<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

std::string contentsOf(const Descriptor& file) {
    std::string contents(lseek(file.get(), 0, SEEK_END), '\0');
    contents.resize(std::max<ssize_t>(pread(file.get(), contents.data(), contents.size(), 0), 0));
    return contents;
}

}  // namespace

bool outputIsMerged() {
    struct stat out {};
    struct stat errors {};
    return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &errors) == 0 && out.st_dev == errors.st_dev &&
           out.st_ino == errors.st_ino;
}

std::string mergeLines(std::string_view shown, std::string_view more) {
    auto lines = linesOf(shown);
    std::unordered_map<std::string_view, std::deque<decltype(lines)::iterator>> unmatched;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        unmatched[*line].push_back(line);
    }
    auto place = lines.begin();
    for (const std::string_view line : linesOf(more)) {
        if (auto& twins = unmatched[line]; twins.empty()) {
            lines.insert(place, line);
        } else {
            place = std::next(twins.front());
            twins.pop_front();
        }
    }
    std::string merged;
    for (const std::string_view line : lines) {
        merged += line;
    }
    return merged;
}

ShutdownOutput::ShutdownOutput(std::vector<WorkerExit> exits) : exits_(std::move(exits)) {
    const bool merged = outputIsMerged();
    for (const int stream : {0, 1}) {
        if (std::ranges::any_of(exits_, [stream](const WorkerExit& exit) { return !exit.output.at(stream).empty(); })) {
            real_.at(stream) = Descriptor(fcntl(stream + 1, F_DUPFD_CLOEXEC, 3), "keep the real output");
            held_.at(stream) = Descriptor(memfd_create("tandem-output", MFD_CLOEXEC), "hold output back");
            dup2(held_.at(stream).get(), stream + 1);
            if (merged) {
                dup2(held_.at(stream).get(), STDERR_FILENO);
            }
        }
    }
}

void ShutdownOutput::print() {
    for (const int stream : {0, 1}) {
        if (held_.at(stream).get() >= 0) {
            std::string text = contentsOf(held_.at(stream));
            for (const WorkerExit& exit : exits_) {
                text = mergeLines(text, exit.output.at(stream));
            }
            dup2(real_.at(stream).get(), stream + 1);
            writeAll(stream + 1, text);
        }
    }
}

}  // namespace tandem
