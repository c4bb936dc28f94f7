#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <string_view>

namespace keel::audio {

/// Bytes in memory, behind the callbacks through which a C library reads a file.
struct MemoryReader {
    std::string_view bytes{};
    std::int64_t offset = 0;

    static MemoryReader& of(void* self) { return *static_cast<MemoryReader*>(self); }

    std::int64_t seek(std::int64_t by, int whence) {
        const std::int64_t size = std::ssize(bytes);
        const std::int64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? offset : size;
        offset = from + std::clamp(by, -from, size - from);
        return offset;
    }

    std::int64_t read(void* to, std::size_t count) {
        const auto copied = static_cast<std::int64_t>(
            bytes.copy(static_cast<char*>(to), count, static_cast<std::size_t>(offset)));
        offset += copied;
        return copied;
    }
};

} // namespace keel::audio
