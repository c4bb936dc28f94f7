#include "core/disk_full.hpp"
#include "core/huge_pages.hpp"
#include "files/write_in_pieces.hpp"

#include <keel/assets/files.hpp>
#include <keel/assets/read_only_user_files.hpp>
#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <uv.h>

#include <random>

namespace keel {
namespace {

namespace fs = std::filesystem;

/// Runs one of libuv's portable file calls to completion.
template <class Call, class... Arguments>
int call_uv(Call call, Arguments... arguments) {
    uv_fs_t request;
    const int result = call(nullptr, &request, arguments..., nullptr);
    uv_fs_req_cleanup(&request);
    return result;
}

int check_uv(int result) {
    if (detail::is_disk_full(-result)) throw DiskFullError(uv_strerror(result));
    if (result < 0) throw Error(uv_strerror(result));
    return result;
}

void check_file_size(std::uintmax_t size) {
    if (size > MAX_FILE_SIZE) throw Error(fmt::format("it is over the limit of {} MiB", MAX_FILE_SIZE >> 20));
}

class OpenFile {
public:
    OpenFile(const fs::path& path, int flags)
        : file_(check_uv(call_uv(uv_fs_open, path.string().c_str(), flags, 0666))) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { call_uv(uv_fs_close, file_); }

    /// Stops short at the end of the file.
    std::size_t read(char* data, std::size_t size) const { return transfer(uv_fs_read, data, size); }
    void write(std::string_view bytes) const {
        if (transfer(uv_fs_write, const_cast<char*>(bytes.data()), bytes.size()) < bytes.size())
            check_uv(UV_EIO);
    }
    void sync() const { check_uv(call_uv(uv_fs_fsync, file_)); }

private:
    template <class Call>
    std::size_t transfer(Call call, char* data, std::size_t size) const {
        std::size_t done = 0;
        while (done < size) {
            const uv_buf_t rest = uv_buf_init(data + done, static_cast<unsigned>(size - done));
            const int count = check_uv(call_uv(call, file_, &rest, 1U, -1));
            if (count == 0) break;
            done += static_cast<std::size_t>(count);
        }
        return done;
    }

    uv_file file_;
};

/// Makes a rename durable. Some systems cannot open a folder, and the file is whole either way.
void sync_folder(const fs::path& folder) {
    const int file = call_uv(uv_fs_open, folder.string().c_str(), UV_FS_O_RDONLY, 0);
    if (file < 0) return;
    call_uv(uv_fs_fsync, file);
    call_uv(uv_fs_close, file);
}

void replace_file(const fs::path& target, const detail::PieceProducer& produce) {
    const fs::file_status old = fs::status(target);
    if (fs::exists(old) && !fs::is_regular_file(old)) throw Error("it is not a regular file");
    fs::create_directories(target.parent_path());
    const fs::path draft = target.parent_path() / fmt::format(".keel-{:08x}.tmp", std::random_device{}());
    try {
        {
            const OpenFile file(draft, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL);
            if (fs::exists(old)) fs::permissions(draft, old.permissions());
            std::uintmax_t size = 0;
            produce([&](std::string_view piece) {
                check_file_size(size += piece.size());
                file.write(piece);
            });
            file.sync();
        }
        fs::rename(draft, target);
    } catch (...) {
        call_uv(uv_fs_unlink, draft.string().c_str());
        throw;
    }
    sync_folder(target.parent_path());
}

template <class Action>
auto naming_file(std::string_view verb, const fs::path& path, Action action) {
    const auto describe = [&](std::string_view cause) {
        return fmt::format("cannot {} {}: {}", verb, path.string(), cause);
    };
    try {
        return action();
    } catch (const fs::filesystem_error& error) {
        if (detail::is_disk_full(error.code().value())) throw DiskFullError(describe(error.code().message()));
        throw Error(describe(error.code().message()));
    } catch (const DiskFullError& error) {
        throw DiskFullError(describe(error.what()));
    } catch (const Error& error) {
        throw Error(describe(error.what()));
    }
}

} // namespace

std::string read_whole_file(const fs::path& path) {
    return naming_file("read", path, [&] {
        const ReadOnlyUserFiles* replay = ReadOnlyUserFiles::in_force();
        const fs::path file = replay ? replay->for_reading(path) : path;
        const std::uintmax_t size = fs::file_size(file);
        check_file_size(size);
        std::string bytes;
        detail::reserve_in_huge_pages(bytes, size);
        bytes.resize(size);
        bytes.resize(OpenFile(file, UV_FS_O_RDONLY).read(bytes.data(), bytes.size()));
        return bytes;
    });
}

void detail::write_in_pieces(const fs::path& path, const PieceProducer& produce) {
    naming_file("write", path, [&] {
        const ReadOnlyUserFiles* replay = ReadOnlyUserFiles::in_force();
        // Through any symbolic link, which a rename would otherwise replace.
        replace_file(fs::weakly_canonical(fs::absolute(replay ? replay->for_writing(path) : path)), produce);
    });
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
    detail::write_in_pieces(path, [bytes](const detail::PieceSink& sink) { sink(bytes); });
}

} // namespace keel
