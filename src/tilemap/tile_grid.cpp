#include "tilemap/tile_bits.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace keel {
namespace {

constexpr int SIDE = TileGrid::CHUNK_SIDE;

using Chunk = std::array<std::uint32_t, std::size_t{SIDE} * SIDE>;

struct RowByRow {
    bool operator()(IVec2 a, IVec2 b) const { return std::tie(a.y, a.x) < std::tie(b.y, b.x); }
};

IVec2 chunk_start(IVec2 cell) {
    return cell & -SIDE;
}

std::size_t index_in_chunk(IVec2 cell) {
    const glm::vec<2, std::size_t> within = cell & (SIDE - 1);
    return within.y * SIDE + within.x;
}

void check_cell(std::int64_t x, std::int64_t y) {
    if (std::max(std::abs(x), std::abs(y)) > MAX_CELL)
        throw Error(fmt::format("cell ({}, {}) is beyond the limit of {} from (0, 0)", x, y, MAX_CELL));
}

/// Copies it first if it is shared.
template <class T>
T& owned(std::shared_ptr<T>& shared) {
    if (!shared)
        shared = std::make_shared<T>();
    else if (shared.use_count() > 1)
        shared = std::make_shared<T>(*shared);
    return *shared;
}

} // namespace

/// By first cell. An empty chunk is dropped, so that equal grids hash and save alike.
struct TileGrid::Chunks : std::map<IVec2, std::shared_ptr<Chunk>, RowByRow> {};

const TileGrid::Chunks& TileGrid::chunks() const {
    static const Chunks none;
    return chunks_ ? *chunks_ : none;
}

Tile TileGrid::get(IVec2 cell) const {
    const auto found = chunks().find(chunk_start(cell));
    return found == chunks().end() ? Tile{} : tilemap::tile_of((*found->second)[index_in_chunk(cell)]);
}

void TileGrid::set_row(IVec2 first, std::span<const Tile> tiles) {
    if (tiles.empty()) return;
    check_cell(first.x, first.y);
    check_cell(first.x + std::ssize(tiles) - 1, first.y);
    if (const auto id = std::ranges::max(tiles, {}, &Tile::id).id; id > MAX_TILE_ID)
        throw Error(fmt::format("tile {} is beyond the limit of {} tile ids", id, MAX_TILE_ID));

    for (IVec2 cell = first; !tiles.empty();) {
        const IVec2 start = chunk_start(cell);
        const auto run =
            tiles.first(std::min(tiles.size(), static_cast<std::size_t>(start.x + SIDE - cell.x)));
        const bool is_blank = std::ranges::none_of(run, &Tile::id);
        if (!is_blank || chunks().contains(start)) {
            Chunk& chunk = owned(owned(chunks_)[start]);
            std::ranges::transform(run, &chunk[index_in_chunk(cell)], tilemap::bits_of);
            if (is_blank && chunk == Chunk{}) chunks_->erase(start);
        }
        tiles = tiles.subspan(run.size());
        cell.x = start.x + SIDE;
    }
}

void TileGrid::fill(IVec2 first, IVec2 last, Tile tile) {
    check_cell(first.x, first.y);
    check_cell(last.x, last.y);
    const IVec2 low = glm::min(first, last);
    const IVec2 high = glm::max(first, last);
    const std::vector row(static_cast<std::size_t>(high.x - low.x) + 1, tile);
    for (int y = low.y; y <= high.y; ++y) set_row({low.x, y}, row);
}

std::size_t TileGrid::count() const {
    std::size_t total = 0;
    for (const auto& [start, chunk] : chunks())
        total += chunk->size() - static_cast<std::size_t>(std::ranges::count(*chunk, 0U));
    return total;
}

void TileGrid::each(const std::function<void(IVec2, Tile)>& visit, const CellRange& range) const {
    const TileGrid before = *this;
    const Chunks& all = before.chunks();
    const IVec2 low = chunk_start(range.first);
    for (auto at = all.lower_bound(low); at != all.end() && at->first.y <= range.last.y;) {
        const IVec2 start = at->first;
        if (start.x < low.x || start.x > range.last.x) {
            at = all.lower_bound({low.x, start.x < low.x ? start.y : start.y + SIDE});
            continue;
        }
        const Chunk& chunk = *(at++)->second;
        const IVec2 first = glm::max(start, range.first);
        const IVec2 last = glm::min(start + (SIDE - 1), range.last);
        for (IVec2 cell = first; cell.y <= last.y; ++cell.y) {
            for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
                if (const Tile tile = tilemap::tile_of(chunk[index_in_chunk(cell)])) visit(cell, tile);
            }
        }
    }
}

std::vector<CellRange> TileGrid::differences(const TileGrid& other) const {
    std::vector<CellRange> ranges;
    if (chunks_ == other.chunks_) return ranges;
    const auto note = [&](IVec2 start) { ranges.push_back({start, start + (SIDE - 1)}); };
    auto theirs = other.chunks().begin();
    const auto end = other.chunks().end();
    for (const auto& [start, chunk] : chunks()) {
        for (; theirs != end && RowByRow{}(theirs->first, start); ++theirs) note(theirs->first);
        const Chunk* match = theirs != end && theirs->first == start ? (theirs++)->second.get() : nullptr;
        if (match != chunk.get() && (!match || *match != *chunk)) note(start);
    }
    for (; theirs != end; ++theirs) note(theirs->first);
    return ranges;
}

Schema Reflect<TileGrid>::schema() {
    const auto each = [](const void* grid, const shape::Map::Visitor& visit) {
        for (const auto& [start, chunk] : static_cast<const TileGrid*>(grid)->chunks())
            visit(&start, chunk.get());
    };
    const auto insert = [](void* grid, void* key) -> void* {
        const IVec2 start = *static_cast<IVec2*>(key);
        check_cell(start.x, start.y);
        if (start != chunk_start(start))
            throw Error(fmt::format("a chunk of tiles cannot start at ({}, {})", start.x, start.y));
        return &owned(owned(static_cast<TileGrid*>(grid)->chunks_)[start]);
    };
    return make_schema<TileGrid>(shape::Map{
        .key = schema_of<IVec2>,
        .mapped = schema_of<Chunk>,
        .is_sorted = true,
        .each = each,
        .clear = [](void* grid) { *static_cast<TileGrid*>(grid) = {}; },
        .insert = insert,
    });
}

} // namespace keel
