#include "output_pipe.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <unistd.h>

namespace keel::cli {

OutputPipe::OutputPipe(EventLoop& loop, OutputSink sink) : sink_(std::move(sink)) {
    if (const int result = uv_pipe(ends_.data(), UV_NONBLOCK_PIPE, 0); result < 0)
        throw Error(fmt::format("cannot make a pipe: {}", uv_strerror(result)));
    poll_.reset(new uv_poll_t{});
    uv_poll_init(loop.native(), poll_.get(), ends_[0]);
    poll_->data = this;
    uv_poll_start(poll_.get(), UV_READABLE, [](uv_poll_t* poll, int /*status*/, int /*events*/) {
        static_cast<OutputPipe*>(poll->data)->drain();
    });
}

OutputPipe::~OutputPipe() {
    poll_.reset();
    for (const uv_file end : ends_) close(end);
}

void OutputPipe::drain() {
    // One read empties a pipe of any usual size. Reading on would let a child that never pauses keep the
    // loop.
    constexpr std::size_t LARGEST_PIPE = std::size_t{1} << 20;
    const auto buffer = std::make_unique_for_overwrite<char[]>(LARGEST_PIPE);
    if (const ssize_t size = read(ends_[0], buffer.get(), LARGEST_PIPE); size > 0)
        sink_({buffer.get(), static_cast<std::size_t>(size)});
}

} // namespace keel::cli
