#include "tile_bits.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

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

void check_tile_id(std::uint32_t id) {
    if (id > MAX_TILE_ID)
        throw Error(fmt::format("tile {} is beyond the limit of {} tile ids", id, MAX_TILE_ID));
}

/// Visits the first cell and the tiles of each chunk that reaches into `range`, without a look at the others.
template <class Chunks, class Visit>
void each_chunk(const Chunks& all, const CellRange& range, Visit visit) {
    const IVec2 low = chunk_start(range.first);
    for (auto at = all.lower_bound(low); at != all.end() && at->first.y <= range.last.y;) {
        const IVec2 start = at->first;
        if (start.x < low.x || start.x > range.last.x)
            at = all.lower_bound({low.x, start.x < low.x ? start.y : start.y + SIDE});
        else
            visit(start, *(at++)->second);
    }
}

/// The cells of `range` that are in the chunk.
CellRange overlap(const CellRange& range, IVec2 start) {
    return {glm::max(start, range.first), glm::min(start + (SIDE - 1), range.last)};
}

void fill_chunk(Chunk& chunk, const CellRange& cells, std::uint32_t bits) {
    for (int y = cells.first.y; y <= cells.last.y; ++y)
        std::fill_n(&chunk[index_in_chunk({cells.first.x, y})], cells.last.x - cells.first.x + 1, bits);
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
    check_tile_id(std::ranges::max(tiles, {}, &Tile::id).id);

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
    check_tile_id(tile.id);
    const CellRange range{glm::min(first, last), glm::max(first, last)};
    if (!tile) return clear(range);
    const IVec2 size = range.last - range.first + 1;
    if (std::int64_t{size.x} * size.y > MAX_FILL_CELLS)
        throw Error(fmt::format("a fill of {}x{} cells is beyond the limit of {} cells", size.x, size.y,
                                MAX_FILL_CELLS));

    // The chunks that are covered whole share their tiles.
    std::shared_ptr<Chunk> whole;
    const IVec2 low = chunk_start(range.first);
    for (IVec2 start = low; start.y <= range.last.y; start.y += SIDE) {
        for (start.x = low.x; start.x <= range.last.x; start.x += SIDE) {
            const CellRange cells = overlap(range, start);
            const bool is_whole = cells.last - cells.first == IVec2(SIDE - 1);
            std::shared_ptr<Chunk>& chunk = owned(chunks_)[start];
            if (is_whole && whole)
                chunk = whole;
            else
                fill_chunk(owned(chunk), cells, tilemap::bits_of(tile));
            if (is_whole) whole = chunk;
        }
    }
}

void TileGrid::clear(const CellRange& range) {
    std::vector<IVec2> starts;
    each_chunk(chunks(), range, [&](IVec2 start, const Chunk& /*chunk*/) { starts.push_back(start); });
    for (const IVec2 start : starts) {
        Chunk& chunk = owned(owned(chunks_)[start]);
        fill_chunk(chunk, overlap(range, start), 0);
        if (chunk == Chunk{}) chunks_->erase(start);
    }
}

std::size_t TileGrid::count() const {
    std::size_t total = 0;
    for (const auto& [start, chunk] : chunks())
        total += chunk->size() - static_cast<std::size_t>(std::ranges::count(*chunk, 0U));
    return total;
}

void TileGrid::each(const std::function<void(IVec2, Tile)>& visit, const CellRange& range) const {
    const TileGrid before = *this;
    each_chunk(before.chunks(), range, [&](IVec2 start, const Chunk& chunk) {
        const auto [first, last] = overlap(range, start);
        for (IVec2 cell = first; cell.y <= last.y; ++cell.y) {
            for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
                if (const Tile tile = tilemap::tile_of(chunk[index_in_chunk(cell)])) visit(cell, tile);
            }
        }
    });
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
