#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace keel {

/// Larger files are neither read nor written.
inline constexpr std::uintmax_t MAX_FILE_SIZE = std::uintmax_t{1} << 30;

/// Every byte of the file, as it is.
std::string read_whole_file(const std::filesystem::path& path);

/// Replaces the file, and returns once the new one is on the disk. Whenever the process or the disk fails,
/// the file is either wholly old or wholly new. Missing folders are made. A lack of room is a DiskFullError.
/// During a replay, a file that was there before it is left alone: see ReadOnlyUserFiles. A repeated
/// tick does not write again what it has written before.
void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

} // namespace keel
