#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

namespace support {

/// A new empty folder, removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder()
        : path_(std::filesystem::temp_directory_path() /
                ("keel-test-" + std::to_string(std::random_device{}()))) {
        std::filesystem::create_directories(path_);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        // Windows keeps a folder that is being watched.
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

inline std::string read_file(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline void write_file(const std::filesystem::path& path, std::string_view bytes) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
}

/// Third-party sample files, which are not part of the project.
inline std::filesystem::path samples() {
    const char* chosen = std::getenv("KEEL_SAMPLES");
    return std::filesystem::absolute(chosen ? chosen : KEEL_SOURCE_DIR "/../shared");
}

} // namespace support

#define SKIP_WITHOUT_SAMPLES()                                                                               \
    if (!std::filesystem::exists(support::samples() / "assets"))                                             \
    GTEST_SKIP() << "KEEL_SAMPLES names no sample folder"
