// What the standard library cannot do with files. system_posix.cpp serves the web too.
#pragma once

#include <cstdio>
#include <filesystem>

namespace keel::detail {

enum class OpenFor { Reading, WritingNew };

/// Null on failure, with the cause in `errno`. A process that the game starts does not inherit the file.
std::FILE* open_file(const std::filesystem::path& path, OpenFor purpose);

/// Waits until the file is on the disk. False on failure, with the cause in `errno`.
bool sync_file(std::FILE* file);

/// Renames in one step that outlasts a power cut. The two are in one folder.
void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace keel::detail
