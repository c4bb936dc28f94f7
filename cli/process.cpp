#include "process.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <sstream>

namespace keel::cli {
namespace {

/// How long a child has to shut down in order.
constexpr std::chrono::seconds GRACE{2};

uv_stdio_container_t inherited(int descriptor) {
    return {.flags = UV_INHERIT_FD, .data = {.fd = descriptor}};
}

std::array<uv_stdio_container_t, 3> streams_of(Role role) {
    if (role == Role::Game) return {inherited(0), inherited(1), inherited(2)};
    return {{{.flags = UV_IGNORE, .data = {}}, inherited(role == Role::Report ? 1 : 2), inherited(2)}};
}

/// Ended by a null, as exec wants them.
std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
    std::vector<std::string> variables;
    for (char** variable = environ; *variable; ++variable) variables.emplace_back(*variable);
    for (const std::string& change : changes) {
        const std::string name = change.substr(0, change.find('=') + 1);
        std::erase_if(variables, [&](const std::string& variable) { return variable.starts_with(name); });
        variables.push_back(change);
    }
    return variables;
}

void spawn(EventLoop& loop, uv_process_t& handle, const uv_process_options_t& options) {
    if (const int result = uv_spawn(loop.native(), &handle, &options); result < 0) {
        throw Error(fmt::format("cannot start {}: {}", options.file,
                                result == UV_ENOENT ? "it is not installed" : uv_strerror(result)));
    }
}

} // namespace

Process::Process(EventLoop& loop, Command command) : loop_(loop), role_(command.role) {
    std::vector<char*> arguments = pointers_to(command.arguments);
    std::vector<std::string> variables = environment_with(command.environment);
    std::vector<char*> environment = pointers_to(variables);
    const std::string folder = command.folder.string();
    auto streams = streams_of(role_);
    if (command.on_output) streams[1] = inherited(output_.emplace(loop, command.on_output).child_end());
    if (command.on_errors) streams[2] = inherited(errors_.emplace(loop, command.on_errors).child_end());

    uv_process_options_t options{};
    options.file = arguments.front();
    options.args = arguments.data();
    options.env = environment.data();
    options.cwd = folder.empty() ? nullptr : folder.c_str();
    options.flags = role_ == Role::Game ? 0 : UV_PROCESS_DETACHED;
    options.stdio = streams.data();
    options.stdio_count = static_cast<int>(streams.size());
    options.exit_cb = [](uv_process_t* handle, std::int64_t status, int signal) {
        auto& process = *static_cast<Process*>(handle->data);
        process.status_ = signal != 0 ? status_of_signal(signal) : static_cast<int>(status);
        process.fatal_signal_ = signal;
        if (process.output_) process.output_->drain();
        if (process.errors_) process.errors_->drain();
    };

    handle_.reset(new uv_process_t{});
    handle_->data = this;
    spawn(loop, *handle_, options);
}

Process::~Process() {
    if (!status_ && !stop_with(SIGTERM)) stop_with(SIGKILL);
}

void Process::kill_group() {
    constexpr std::chrono::milliseconds PAUSE{10};
    // Only our own child tells us of its end. The limit is for systems where nobody collects orphans.
    for (auto waited = PAUSE; waited <= GRACE && uv_kill(-handle_->pid, SIGKILL) == 0; waited += PAUSE)
        loop_.wait_for(PAUSE, [] { return false; });
}

bool Process::stop_with(int signal) {
    uv_kill(role_ == Role::Game ? handle_->pid : -handle_->pid, signal);
    return loop_.wait_for(GRACE, [this] { return status_.has_value(); });
}

int Process::wait() {
    loop_.wait_until([this] { return has_ended(); });
    return *status_;
}

void run_tool(EventLoop& loop, Command command, std::string_view purpose) {
    if (Process(loop, std::move(command)).wait() != 0) throw Error(fmt::format("{} failed", purpose));
}

void start_and_forget(EventLoop& loop, std::vector<std::string> arguments) {
    std::vector<char*> pointers = pointers_to(arguments);
    uv_process_options_t options{};
    options.file = pointers.front();
    options.args = pointers.data();
    options.flags = UV_PROCESS_DETACHED;
    const UvHandle<uv_process_t> handle(new uv_process_t{});
    spawn(loop, *handle, options);
}

std::vector<std::string> query_lines(EventLoop& loop, std::vector<std::string> arguments) {
    std::stringstream output;
    Process process(loop, {.arguments = std::move(arguments),
                           .on_output = [&](std::string_view text) { output << text; },
                           .on_errors = [](std::string_view /*text*/) {}});
    process.wait();
    std::vector<std::string> lines;
    for (std::string line; std::getline(output, line);) lines.push_back(line);
    return lines;
}

} // namespace keel::cli
