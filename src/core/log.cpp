#include "core/effects.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <cstdio>

namespace keel {
namespace {

/// Not fmt::print, which throws when the log's disk is full.
void write_log_line(std::string_view level, std::string_view message) {
    const std::string line = fmt::format("keel: {}{}\n", level, message);
    if (detail::is_new_effect("log", hash_text(line))) std::fwrite(line.data(), 1, line.size(), stderr);
}

} // namespace

void log_info(std::string_view message) {
    write_log_line("", message);
}

void log_warning(std::string_view message) {
    write_log_line("warning: ", message);
}

void log_error(std::string_view message) {
    write_log_line("error: ", message);
}

} // namespace keel
