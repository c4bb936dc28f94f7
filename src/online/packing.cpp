#include "packing.hpp"

#include "net/protocol.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <zstd.h>

namespace keel::online {

std::string pack(std::string_view bytes) {
    // The sender is in the middle of a frame.
    constexpr int FASTEST_LEVEL = 1;
    std::string packed(std::min(ZSTD_compressBound(bytes.size()), net::MAX_BLOB_BYTES), '\0');
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), FASTEST_LEVEL);
    if (ZSTD_isError(size) != 0)
        throw Error(fmt::format("it takes over {} MiB, compressed", net::MAX_BLOB_BYTES >> 20));
    packed.resize(size);
    return packed;
}

std::string unpack(std::string_view packed, std::size_t most_bytes) {
    // Its marks for an error and for an unknown size are the two largest numbers.
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > most_bytes)
        throw Error(fmt::format("it is damaged, or over the limit of {} MiB", most_bytes >> 20));
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) != size)
        throw Error("it is damaged");
    return bytes;
}

} // namespace keel::online
