#include "core/disk_full.hpp"
#include "core/effects.hpp"
#include "core/huge_pages.hpp"
#include "files/write_in_pieces.hpp"
#include "system.hpp"

#include <keel/assets/files.hpp>
#include <keel/assets/read_only_user_files.hpp>
#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <memory>
#include <random>

namespace keel {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_errno() {
    const std::error_code error(errno, std::generic_category());
    throw fs::filesystem_error("", error);
}

void check_file_size(std::uintmax_t size) {
    if (size > MAX_FILE_SIZE) throw Error(fmt::format("it is over the limit of {} MiB", MAX_FILE_SIZE >> 20));
}

class OpenFile {
public:
    OpenFile(const fs::path& path, detail::OpenFor purpose) : file_(detail::open_file(path, purpose)) {
        if (!file_) throw_errno();
    }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { std::fclose(file_); }

    /// Stops short at the end of the file.
    std::size_t read(char* data, std::size_t size) const {
        const std::size_t count = std::fread(data, 1, size, file_);
        if (std::ferror(file_)) throw_errno();
        return count;
    }
    void write(std::string_view bytes) const {
        if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_) != 1) throw_errno();
    }
    void sync() const {
        if (std::fflush(file_) != 0 || !detail::sync_file(file_)) throw_errno();
    }

private:
    std::FILE* file_;
};

void replace_file(const fs::path& target, const detail::PieceProducer& produce) {
    const fs::file_status old = fs::status(target);
    if (fs::exists(old) && !fs::is_regular_file(old)) throw Error("it is not a regular file");
    fs::create_directories(target.parent_path());
    const fs::path draft = target.parent_path() / fmt::format(".keel-{:08x}.tmp", std::random_device{}());
    try {
        {
            const OpenFile file(draft, detail::OpenFor::WritingNew);
            if (fs::exists(old)) fs::permissions(draft, old.permissions());
            std::uintmax_t size = 0;
            produce([&](std::string_view piece) {
                check_file_size(size += piece.size());
                file.write(piece);
            });
            file.sync();
        }
        detail::rename_durably(draft, target);
    } catch (...) {
        std::error_code ignored;
        fs::remove(draft, ignored);
        throw;
    }
}

template <class Action>
auto naming_file(std::string_view verb, const fs::path& path, Action action) {
    const auto describe = [&](std::string_view cause) {
        return fmt::format("cannot {} {}: {}", verb, path.string(), cause);
    };
    try {
        return action();
    } catch (const fs::filesystem_error& error) {
        if (detail::is_disk_full(error.code().default_error_condition().value()))
            throw DiskFullError(describe(error.code().message()));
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
        const std::uintmax_t whole_size = fs::file_size(file);
        check_file_size(whole_size);
        const auto size = static_cast<std::size_t>(whole_size);
        std::string bytes;
        detail::reserve_in_huge_pages(bytes, size);
        bytes.resize(size);
        bytes.resize(OpenFile(file, detail::OpenFor::Reading).read(bytes.data(), bytes.size()));
        return bytes;
    });
}

void detail::write_in_pieces(const fs::path& path, const PieceProducer& produce) {
    naming_file("write", path, [&] {
        if (GatedEffects::gate()) {
            std::uint64_t key = hash_text(path.string());
            produce([&](std::string_view piece) { key = hash_combine(key, hash_text(piece)); });
            if (!is_new_effect("file", key)) return;
        }
        const ReadOnlyUserFiles* replay = ReadOnlyUserFiles::in_force();
        // Through any symbolic link, which a rename would otherwise replace.
        replace_file(fs::weakly_canonical(fs::absolute(replay ? replay->for_writing(path) : path)), produce);
    });
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
    detail::write_in_pieces(path, [bytes](const detail::PieceSink& sink) { sink(bytes); });
}

} // namespace keel
