#include "console.hpp"

#include <fmt/color.h>
#include <uv.h>

#include <cerrno>
#include <cstdlib>

namespace keel::cli {
namespace {

bool wants_color() {
    const char* refusal = std::getenv("NO_COLOR");
    return uv_guess_handle(fileno(stderr)) == UV_TTY && (!refusal || *refusal == '\0');
}

void print_labelled(fmt::terminal_color color, std::string_view label, std::string_view text) {
    const fmt::text_style style = wants_color() ? fmt::emphasis::bold | fg(color) : fmt::text_style{};
    fmt::print(stderr, "{} {}\n", fmt::format(style, "{}", label), text);
}

} // namespace

void print_step(std::string_view verb, std::string_view subject) {
    print_labelled(fmt::terminal_color::green, verb, subject);
}

void print_warning(std::string_view message) {
    print_labelled(fmt::terminal_color::yellow, "keel: warning:", message);
}

void print_error(std::string_view message) {
    print_labelled(fmt::terminal_color::red, "keel: error:", message);
}

void relay(EventLoop& loop, std::FILE* stream, std::string_view text) {
    const bool has_failed =
        std::fwrite(text.data(), 1, text.size(), stream) < text.size() || std::fflush(stream) != 0;
    if (has_failed && errno == EPIPE) loop.interrupt(SIGPIPE);
}

} // namespace keel::cli
