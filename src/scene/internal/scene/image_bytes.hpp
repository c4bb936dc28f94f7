// The pieces that a world image is made of.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace keel::world_image {

inline constexpr std::string_view SIGNATURE = "keel-image ";

// A world past any of these is not saved, and an image past any is refused.
inline constexpr std::size_t MAX_BYTES = std::size_t{256} << 20;
inline constexpr std::size_t MAX_TABLE_BYTES = std::size_t{1} << 30;
inline constexpr std::size_t MAX_TYPES = 4096;
inline constexpr std::size_t MAX_TABLES = 16'384;
inline constexpr std::size_t MAX_BACKLOGS = 4096;
inline constexpr int MAX_DEPTH = 100;

class ByteWriter {
public:
    std::string bytes;

    /// Seven bits a byte, lowest first.
    void number(std::uint64_t value);
    /// Lowest byte first.
    void fixed(std::uint64_t value, std::size_t size);
    void text(std::string_view value);
};

/// Every call throws if the bytes end too soon.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::uint64_t number();
    /// Throws, naming `what`, unless it is below `limit`.
    std::size_t below(std::uint64_t limit, std::string_view what);
    /// Of things that take a byte or more each, so it is no more than is left.
    std::size_t count() { return below(rest_.size(), "a count"); }
    std::uint64_t fixed(std::size_t size);
    std::string_view text() { return take(count()); }
    bool is_at_end() const { return rest_.empty(); }

private:
    std::string_view take(std::size_t size);

    std::string_view rest_;
};

} // namespace keel::world_image
