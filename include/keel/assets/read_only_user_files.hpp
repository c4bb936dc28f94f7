#pragma once

#include <filesystem>
#include <mutex>
#include <set>

namespace keel {

/// A resource that App adds for a replay: watching a game must not overwrite the user's own. The game works
/// on scratch copies, so it still reads back what it wrote. They are deleted with this.
class ReadOnlyUserFiles {
public:
    ReadOnlyUserFiles() = default;
    ReadOnlyUserFiles(const ReadOnlyUserFiles&) = delete;
    ReadOnlyUserFiles& operator=(const ReadOnlyUserFiles&) = delete;
    ~ReadOnlyUserFiles();

    /// The stand-in for a file or a folder, which starts as a copy of it if there is one.
    std::filesystem::path copy_of(const std::filesystem::path& path) const;
    /// A stand-in if the file was there before the replay, and otherwise `path`.
    std::filesystem::path for_writing(const std::filesystem::path& path) const;
    std::filesystem::path for_reading(const std::filesystem::path& path) const;

    /// From now on this also guards what the calling thread writes outside any frame, such as a save on
    /// quitting.
    void guard_this_thread() const;
    /// That of the world whose frame this thread is running, or else the thread's guard. Null if there is
    /// none.
    static const ReadOnlyUserFiles* in_force();

private:
    std::filesystem::path stand_in_for(const std::filesystem::path& real) const;

    /// Systems that save may run in parallel.
    mutable std::mutex mutex_;
    /// Made on first use.
    mutable std::filesystem::path scratch_;
    /// The real paths that have stand-ins, and those that the replay itself created.
    mutable std::set<std::filesystem::path> copied_;
    mutable std::set<std::filesystem::path> created_;
};

} // namespace keel
