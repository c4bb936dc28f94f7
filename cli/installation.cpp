#include "installation.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <uv.h>

#include <array>

namespace keel::cli {
namespace {

std::filesystem::path installed_folder(const std::filesystem::path& from_bin) {
    auto folder = (command_path().parent_path() / from_bin).lexically_normal();
    if (!std::filesystem::is_directory(folder)) {
        throw Error(fmt::format("{} is missing. This command needs the rest of Keel around it, as "
                                "`./dev install PREFIX` and the .deb lay it out",
                                folder.string()));
    }
    return folder;
}

} // namespace

std::filesystem::path command_path() {
    std::array<char, 4096> program{};
    std::size_t size = program.size();
    uv_exepath(program.data(), &size);
    return program.data();
}

std::filesystem::path cmake_package_folder() {
    return installed_folder(KEEL_PACKAGE_FROM_BIN);
}

std::filesystem::path templates_folder() {
    return installed_folder(KEEL_DATA_FROM_BIN "/templates");
}

std::filesystem::path notices_folder() {
    return installed_folder(KEEL_DATA_FROM_BIN "/notices");
}

std::filesystem::path web_folder() {
    return installed_folder(KEEL_DATA_FROM_BIN "/web");
}

std::filesystem::path source_folder() {
    return installed_folder(KEEL_DATA_FROM_BIN "/source");
}

} // namespace keel::cli
