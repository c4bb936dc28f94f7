#include "process.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <array>
#include <sstream>

namespace keel::cli {
namespace {

/// How long a child has to shut down in order.
constexpr std::chrono::seconds GRACE{2};

uv_stdio_container_t inherited(int descriptor) {
    return {.flags = UV_INHERIT_FD, .data = {.fd = descriptor}};
}

std::array<uv_stdio_container_t, 3> streams_of(Role role, uv_pipe_t* pipe) {
    constexpr uv_stdio_container_t NOTHING{.flags = UV_IGNORE, .data = {}};
    if (role == Role::Game) return {inherited(0), inherited(1), inherited(2)};
    if (role == Role::Tool) return {NOTHING, inherited(2), inherited(2)};
    if (role == Role::Report) return {NOTHING, inherited(1), inherited(2)};
    const uv_stdio_container_t piped{.flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE),
                                     .data = {.stream = reinterpret_cast<uv_stream_t*>(pipe)}};
    return {NOTHING, piped, NOTHING};
}

} // namespace

Process::Process(EventLoop& loop, Command command) : loop_(loop), role_(command.role) {
    if (role_ == Role::Query) {
        pipe_.reset(new uv_pipe_t{});
        uv_pipe_init(loop.native(), pipe_.get(), 0);
    }
    std::vector<char*> arguments(command.arguments.size() + 1);
    for (std::size_t i = 0; i < command.arguments.size(); ++i) arguments[i] = command.arguments[i].data();
    const std::string folder = command.folder.string();
    auto streams = streams_of(role_, pipe_.get());

    uv_process_options_t options{};
    options.file = arguments.front();
    options.args = arguments.data();
    options.cwd = folder.empty() ? nullptr : folder.c_str();
    options.flags = role_ == Role::Game ? 0 : UV_PROCESS_DETACHED;
    options.stdio = streams.data();
    options.stdio_count = static_cast<int>(streams.size());
    options.exit_cb = [](uv_process_t* handle, std::int64_t status, int signal) {
        auto& process = *static_cast<Process*>(handle->data);
        process.status_ = signal != 0 ? status_of_signal(signal) : static_cast<int>(status);
        process.fatal_signal_ = signal;
    };

    handle_.reset(new uv_process_t{});
    handle_->data = this;
    if (const int result = uv_spawn(loop.native(), handle_.get(), &options); result < 0) {
        throw Error(fmt::format("cannot start {}: {}", options.file,
                                result == UV_ENOENT ? "it is not installed" : uv_strerror(result)));
    }
    if (pipe_) collect_output();
}

Process::~Process() {
    if (!status_ && !stop_with(SIGTERM)) stop_with(SIGKILL);
}

void Process::collect_output() {
    pipe_->data = this;
    const auto allocate = [](uv_handle_t* /*pipe*/, std::size_t size, uv_buf_t* buffer) {
        *buffer = uv_buf_init(new char[size], static_cast<unsigned>(size));
    };
    const auto on_read = [](uv_stream_t* pipe, ssize_t size, const uv_buf_t* buffer) {
        auto& process = *static_cast<Process*>(pipe->data);
        const std::unique_ptr<char[]> bytes(buffer->base);
        if (size < 0) process.pipe_.reset();
        if (size > 0) process.output_.append(bytes.get(), static_cast<std::size_t>(size));
    };
    uv_read_start(reinterpret_cast<uv_stream_t*>(pipe_.get()), allocate, on_read);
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

std::vector<std::string> query_lines(EventLoop& loop, std::vector<std::string> arguments) {
    Process process(loop, {.arguments = std::move(arguments), .role = Role::Query});
    process.wait();
    std::istringstream output(process.output());
    std::vector<std::string> lines;
    for (std::string line; std::getline(output, line);) lines.push_back(line);
    return lines;
}

} // namespace keel::cli
