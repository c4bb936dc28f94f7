// Everything is found from where this program is, so a prefix can be moved.
#pragma once

#include <filesystem>

namespace keel::cli {

std::filesystem::path command_path();
/// The folder with keel-config.cmake.
std::filesystem::path cmake_package_folder();
std::filesystem::path templates_folder();
/// The licence notices of what is compiled into every game.
std::filesystem::path notices_folder();
/// The sources of a game's web page.
std::filesystem::path web_folder();
/// Keel's own, from which other targets are built.
std::filesystem::path source_folder();

} // namespace keel::cli
