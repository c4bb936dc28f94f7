#include "target.hpp"

#include "installation.hpp"
#include "process.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

namespace keel::cli {

std::string_view name_of(Target target) {
    if (target == Target::Linux) return "linux";
    return target == Target::Windows ? "windows" : "web";
}

std::filesystem::path prepare_sdk(EventLoop& loop, Target target) {
    if (target == Target::Linux) return {};
    const std::string name(name_of(target));
    std::string sdk;
    // sudo can ask for a password only in our own terminal session.
    const Role role = uv_guess_handle(0) == UV_TTY ? Role::Game : Role::Tool;
    run_tool(loop,
             {.arguments = {"bash", (source_folder() / "cross/prepare").string(), name},
              .role = role,
              .on_output = [&](std::string_view text) { sdk += text; }},
             fmt::format("preparing the {} target", name));
    if (sdk.ends_with('\n')) sdk.pop_back();
    if (sdk.empty() || !std::filesystem::exists(std::filesystem::path(sdk) / "toolchain.cmake"))
        throw Error(fmt::format("preparing the {} target left no toolchain.cmake in '{}'", name, sdk));
    return sdk;
}

} // namespace keel::cli
