#include "scene/image_bytes.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

namespace keel::world_image {

void ByteWriter::number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<char>(value | 0x80));
    bytes.push_back(static_cast<char>(value));
}

void ByteWriter::fixed(std::uint64_t value, std::size_t size) {
    for (; size > 0; --size, value >>= 8) bytes.push_back(static_cast<char>(value));
}

void ByteWriter::text(std::string_view value) {
    number(value.size());
    bytes.append(value);
}

std::string_view ByteReader::take(std::size_t size) {
    if (size > rest_.size()) throw Error("it ends too soon");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
}

std::uint64_t ByteReader::number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const std::uint64_t byte = fixed(1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80) return value;
    }
    throw Error("a number has more than 64 bits");
}

std::size_t ByteReader::below(std::uint64_t limit, std::string_view what) {
    const std::uint64_t value = number();
    if (value >= limit) throw Error(fmt::format("{} is {}, and must be below {}", what, value, limit));
    return static_cast<std::size_t>(value);
}

std::uint64_t ByteReader::fixed(std::size_t size) {
    std::uint64_t value = 0;
    int shift = 0;
    for (const char byte : take(size)) {
        value |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
        shift += 8;
    }
    return value;
}

} // namespace keel::world_image
