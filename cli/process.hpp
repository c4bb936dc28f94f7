#pragma once

#include "event_loop.hpp"

#include <filesystem>
#include <string>

namespace keel::cli {

enum class Role {
    /// Shares our terminal and process group, so that input and job control work as if it were run directly.
    Game,
    /// Prints to standard error, and leads a process group, so that stopping it stops what it started.
    Tool,
    /// A tool whose standard output is the result, and so goes to ours.
    Report,
    /// A tool whose standard output is kept, and whose complaints are dropped.
    Query,
};

/// No shell sees it, so arguments may hold any text.
struct Command {
    std::vector<std::string> arguments{};
    /// Empty is ours.
    std::filesystem::path folder{};
    Role role = Role::Tool;
};

/// A child process. Destroying it asks the child to end, kills it if it will not, and waits for it.
class Process {
public:
    Process(EventLoop& loop, Command command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    bool has_ended() const { return status_ && !pipe_; }
    /// The exit status, as a shell would give it.
    int wait();
    /// The signal that ended it, or zero.
    int fatal_signal() const { return fatal_signal_; }
    const std::string& output() const { return output_; }

private:
    void collect_output();
    bool stop_with(int signal);

    EventLoop& loop_;
    Role role_;
    UvHandle<uv_process_t> handle_;
    UvHandle<uv_pipe_t> pipe_;
    std::string output_;
    std::optional<int> status_;
    int fatal_signal_ = 0;
};

/// Throws, saying that `purpose` failed, unless the command succeeds.
void run_tool(EventLoop& loop, Command command, std::string_view purpose);

/// The lines that a command prints, whatever its exit status.
std::vector<std::string> query_lines(EventLoop& loop, std::vector<std::string> arguments);

} // namespace keel::cli
