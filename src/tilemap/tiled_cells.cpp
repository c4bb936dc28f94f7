// No decoder here makes more cells than the layer says it has, however its data expands.
#include "tiled_cells.hpp"

#include "core/base64.hpp"
#include "tile_bits.hpp"

#include <fmt/core.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <bit>

namespace keel::tiled {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Numbers = std::vector<std::uint32_t>;

[[noreturn]] void fail_size(const Block& block, std::string_view how) {
    block.node.fail(fmt::format("its data holds {} than the {}x{} tiles that it should", how, block.size.x,
                                block.size.y));
}

Bytes from_base64(const Block& block, std::string_view text) {
    const std::optional<std::string> bytes = detail::from_base64(text);
    if (!bytes) block.node.fail("its data is not base64");
    return {bytes->begin(), bytes->end()};
}

/// Either zlib's format or gzip's.
Bytes inflated(const Block& block, const Bytes& packed, std::size_t room) {
    Bytes bytes(room);
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(room);
    constexpr int WITH_EITHER_HEADER = MAX_WBITS + 32;
    if (inflateInit2(&stream, WITH_EITHER_HEADER) != Z_OK) throw std::bad_alloc();
    const int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result != Z_STREAM_END && stream.avail_out > 0) block.node.fail("its compressed data is damaged");
    bytes.resize(stream.total_out);
    return bytes;
}

Bytes from_zstd(const Block& block, const Bytes& packed, std::size_t room) {
    Bytes bytes(room);
    const std::size_t size = ZSTD_decompress(bytes.data(), room, packed.data(), packed.size());
    if (ZSTD_isError(size) != 0) {
        block.node.fail(fmt::format("its zstd data is damaged, or holds more than its {}x{} tiles ({})",
                                    block.size.x, block.size.y, ZSTD_getErrorName(size)));
    }
    bytes.resize(size);
    return bytes;
}

Numbers from_binary(Node format, const Block& block, std::string_view text, std::size_t count) {
    const std::size_t compression = format.choice("compression", {"", "zlib", "gzip", "zstd"});
    Bytes bytes = from_base64(block, text);
    // The spare byte shows whether there is more.
    if (compression != 0) bytes = (compression == 3 ? from_zstd : inflated)(block, bytes, count * 4 + 1);
    if (bytes.size() != count * 4) fail_size(block, bytes.size() < count * 4 ? "fewer" : "more");
    Numbers numbers(count);
    static_assert(std::endian::native == std::endian::little, "Tiled stores the low byte first");
    std::ranges::copy(std::as_bytes(std::span(bytes)), std::as_writable_bytes(std::span(numbers)).begin());
    return numbers;
}

Numbers numbers_of(Node layer, const Block& block) {
    const auto count = static_cast<std::size_t>(block.size.x) * static_cast<std::size_t>(block.size.y);
    const Node format = layer.within("data");
    const bool is_binary = format.choice("encoding", {"csv", "base64"}) == 1;
    const json::Value data = block.node.json() ? block.node.json()["data"] : json::Value();
    std::string_view text = block.node.xml().child_value();
    if (is_binary) return from_binary(format, block, data ? data.string() : text, count);

    Numbers numbers;
    const auto add = [&](std::string_view digits) {
        const auto number = json::parse_number<std::uint32_t>(digits);
        if (!number) block.node.fail(fmt::format("its data holds \"{:.20}\", which is not a tile", digits));
        if (numbers.size() == count) fail_size(block, "more");
        numbers.push_back(*number);
    };
    if (data) {
        for (const json::Value number : data.elements()) add(number.expect(json::Kind::Number).text());
    } else if (!format.find("encoding")) {
        for (const pugi::xml_node tile : block.node.xml().children("tile"))
            add(tile.attribute("gid").as_string("0"));
    } else {
        constexpr std::string_view SEPARATORS = ", \t\r\n";
        for (std::size_t at = 0; (at = text.find_first_not_of(SEPARATORS, at)) != std::string_view::npos;) {
            const std::size_t end = text.find_first_of(SEPARATORS, at);
            add(text.substr(at, end - at));
            at = end;
        }
    }
    if (numbers.size() < count) fail_size(block, "fewer");
    return numbers;
}

IVec2 size_of(Node node) {
    return {node.integer("width", 0, MAX_CELL / 4), node.integer("height", 0, MAX_CELL / 4)};
}

} // namespace

std::int64_t Block::cost() const {
    const IVec2 rounded = (size + (TileGrid::CHUNK_SIDE - 1)) & -TileGrid::CHUNK_SIDE;
    return std::int64_t{rounded.x} * rounded.y;
}

std::vector<Block> blocks_of(Node layer) {
    const Node data = layer.within("data");
    std::vector<Block> blocks;
    for (const Node& chunk : data.children("chunk", "chunks")) {
        constexpr int FURTHEST = MAX_CELL / 2;
        const IVec2 corner{chunk.integer("x", -FURTHEST, FURTHEST), chunk.integer("y", -FURTHEST, FURTHEST)};
        blocks.push_back({chunk, corner, size_of(chunk)});
    }
    // An empty layer of an infinite map has a size, but neither chunks nor data.
    if (!layer.file().root().flag("infinite") && blocks.empty()) {
        if (!data) layer.fail("it has no data");
        blocks.push_back({data, {}, size_of(layer)});
    }
    return blocks;
}

void read_block(Node layer, const Block& block, int rows, TileGrid& grid) {
    const Numbers numbers = numbers_of(layer, block);
    std::vector<Tile> row(static_cast<std::size_t>(block.size.x));
    auto next = numbers.begin();
    for (int y = 0; y < block.size.y; ++y) {
        for (Tile& tile : row) {
            tile = tilemap::tile_of(*next++);
            if (tile.id > MAX_TILE_ID)
                block.node.fail(
                    fmt::format("tile {} is beyond the limit of {} tile ids", tile.id, MAX_TILE_ID));
        }
        grid.set_row({block.corner.x, rows - 1 - block.corner.y - y}, row);
    }
}

} // namespace keel::tiled
