#pragma once

#include "output_pipe.hpp"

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
};

/// No shell sees it, so arguments may hold any text.
struct Command {
    std::vector<std::string> arguments{};
    /// Empty is ours.
    std::filesystem::path folder{};
    Role role = Role::Tool;
    /// As NAME=VALUE, over ours. The last of a name counts.
    std::vector<std::string> environment{};
    /// Each that is set gets its stream, whatever the role.
    OutputSink on_output{};
    OutputSink on_errors{};
};

/// A child process. Destroying it asks the child to end, kills it if it will not, and waits for it.
class Process {
public:
    Process(EventLoop& loop, Command command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    bool has_ended() const { return status_.has_value(); }
    /// The exit status, as a shell would give it.
    int wait();
    /// The signal that ended it, or zero.
    int fatal_signal() const { return fatal_signal_; }
    /// Kills a tool and all that it started, even if the tool itself has ended, and waits for them.
    void kill_group();

private:
    bool stop_with(int signal);

    EventLoop& loop_;
    Role role_;
    UvHandle<uv_process_t> handle_;
    std::optional<OutputPipe> output_;
    std::optional<OutputPipe> errors_;
    std::optional<int> status_;
    int fatal_signal_ = 0;
};

/// Throws, saying that `purpose` failed, unless the command succeeds.
void run_tool(EventLoop& loop, Command command, std::string_view purpose);

/// For a program that belongs to the user, and goes on after the command.
void start_and_forget(EventLoop& loop, std::vector<std::string> arguments);

/// The lines that a command prints, whatever its exit status. Its complaints are dropped.
std::vector<std::string> query_lines(EventLoop& loop, std::vector<std::string> arguments);

} // namespace keel::cli
