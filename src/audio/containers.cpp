#include "containers.hpp"

#include <algorithm>
#include <utility>

namespace keel::audio {
namespace {

std::size_t byte_at(std::string_view bytes, std::size_t index) {
    return static_cast<unsigned char>(bytes[index]);
}

/// An ID3v2 tag's header ends with the size of the rest, in four bytes of seven bits.
std::string_view after_id3_tags(std::string_view file) {
    constexpr std::size_t HEADER = 10;
    constexpr std::size_t HAS_FOOTER = 0x10;
    while (file.starts_with("ID3") && file.size() >= HEADER) {
        std::size_t size = 0;
        for (std::size_t i = HEADER - 4; i < HEADER; ++i) size = size << 7U | (byte_at(file, i) & 0x7FU);
        size += (byte_at(file, 5) & HAS_FOOTER) != 0 ? 2 * HEADER : HEADER;
        file.remove_prefix(std::min(file.find_first_not_of('\0', size), file.size()));
    }
    return file;
}

/// What the whole pages at the start of a file show.
struct OggPages {
    std::size_t size = 0;
    bool is_ended = false;
    bool is_chained = false;
    /// The time at the end of the last page that gives one, and how much later that is than the one before.
    std::uint64_t position = 0;
    std::uint64_t last_length = 0;
};

/// A page is a header, a table of its segments' sizes, and the segments (RFC 3533).
OggPages walk_ogg_pages(std::string_view rest) {
    constexpr std::size_t HEADER = 27;
    constexpr std::size_t BEGINS_STREAM = 2;
    constexpr std::size_t ENDS_STREAM = 4;
    constexpr std::uint64_t NO_POSITION = ~std::uint64_t{0};
    OggPages pages;
    while (rest.starts_with("OggS") && rest.size() >= HEADER) {
        const std::size_t segments = byte_at(rest, HEADER - 1);
        std::size_t size = HEADER + segments;
        for (const char segment : rest.substr(HEADER, segments)) size += static_cast<unsigned char>(segment);
        if (size > rest.size()) break;
        const std::size_t flags = byte_at(rest, 5);
        if (pages.is_ended && (flags & BEGINS_STREAM) != 0) {
            pages.is_chained = true;
            break;
        }
        pages.is_ended = (flags & ENDS_STREAM) != 0;
        std::uint64_t position = 0;
        for (std::size_t i = 0; i < sizeof(position); ++i)
            position |= std::uint64_t{byte_at(rest, 6 + i)} << (8 * i);
        if (position != NO_POSITION && position > pages.position)
            pages.last_length = position - std::exchange(pages.position, position);
        pages.size += size;
        rest.remove_prefix(size);
    }
    return pages;
}

} // namespace

std::string_view without_tags(std::string_view file) {
    const std::string_view sound = after_id3_tags(file);
    const OggPages pages = walk_ogg_pages(sound);
    return pages.is_ended ? sound.substr(0, pages.size) : sound;
}

std::uint64_t last_ogg_page_length(std::string_view sound) {
    return walk_ogg_pages(sound).last_length;
}

bool is_chained_ogg(std::string_view file) {
    return walk_ogg_pages(after_id3_tags(file)).is_chained;
}

} // namespace keel::audio
