#include "files/file_lock.hpp"
#include "files/file_names.hpp"
#include "system.hpp"

#include <keel/core/hash.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

namespace keel::detail {

std::FILE* open_file(const std::filesystem::path& path, OpenFor purpose) {
    const bool is_read = purpose == OpenFor::Reading;
    const int file = _wopen(path.c_str(),
                            _O_BINARY | _O_NOINHERIT | (is_read ? _O_RDONLY : _O_WRONLY | _O_CREAT | _O_EXCL),
                            _S_IREAD | _S_IWRITE);
    return file < 0 ? nullptr : _fdopen(file, is_read ? "rb" : "wb");
}

bool sync_file(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

void rename_durably(const std::filesystem::path& from, const std::filesystem::path& to) {
    // Windows refuses while either file is open, as a virus scanner has each new one for a moment.
    constexpr int ATTEMPTS = 100;
    constexpr DWORD PAUSE_MS = 10;
    for (int attempt = 1;
         !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         ++attempt) {
        const DWORD error = GetLastError();
        if (attempt == ATTEMPTS || (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION)) {
            throw std::filesystem::filesystem_error("cannot rename", from, to,
                                                    {static_cast<int>(error), std::system_category()});
        }
        Sleep(PAUSE_MS);
    }
}

/// Windows locks no folders, and its locks on files bar readers. So the lock is a named object, which exists
/// for as long as someone holds it open.
bool FileLock::try_lock(const std::filesystem::path& path) {
    std::error_code missing;
    const std::filesystem::path real = std::filesystem::canonical(path, missing);
    if (missing) return true;
    const std::string name = fmt::format("keel-lock-{:016x}", hash_text(folded(real.generic_string())));
    HANDLE event = CreateEventA(nullptr, FALSE, FALSE, name.c_str());
    if (!event) return true;
    if (GetLastError() == ERROR_ALREADY_EXISTS) {
        CloseHandle(event);
        return false;
    }
    unlock_ = [event] { CloseHandle(event); };
    return true;
}

} // namespace keel::detail
