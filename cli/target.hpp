#pragma once

#include "event_loop.hpp"

#include <filesystem>
#include <string_view>

namespace keel::cli {

enum class Target { Linux, Windows, Web };

/// As `--target` spells it.
std::string_view name_of(Target target);

/// The folder with a target's toolchain.cmake, notices/ and bin/, which is made first if it is missing. Linux
/// needs none, and gets an empty path.
std::filesystem::path prepare_sdk(EventLoop& loop, Target target);

} // namespace keel::cli
