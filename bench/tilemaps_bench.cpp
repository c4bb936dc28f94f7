// A large map against a small one at the same view. Whole frames, including the wait for the GPU.
#include "harness.hpp"

#include <keel/keel.hpp>

namespace {

/// A square map with the camera near its middle. Every size shows the same picture.
class MapInView {
public:
    MapInView(int side, keel::IVec2 window, float zoom)
        : app_({.width = window.x, .height = window.y, .headless = true}) {
        keel::setup_tilemaps(app_);
        keel::Image sheet{64, 64};
        keel::Random random;
        for (int i = 0; i < 64 * 64; ++i)
            sheet.pixels.push_back({static_cast<std::uint8_t>(random.integer(0, 255)), 128, 0, 255});
        const auto texture = app_.assets().add("sheet", keel::Texture{sheet});
        keel::TileLayer layer{
            app_.assets().add("tiles", keel::Tileset::from_sheet({texture, {16, 16}, 4, 4}))};
        for (keel::IVec2 cell{-side / 2}; cell.y < side / 2; ++cell.y) {
            for (cell.x = -side / 2; cell.x < side / 2; ++cell.x)
                layer.tiles.set(cell, {1 + static_cast<std::uint32_t>(cell.x * 7 + cell.y * 3) % 16});
        }
        app_.world().spawn(keel::Transform2D{}, std::move(layer));
        app_.world().spawn(keel::Camera2D{.zoom = zoom});
        app_.world().flush();
    }

    bench::Contender contender(std::string name) {
        return {.name = std::move(name),
                .run = [this] { pan_and_edit(); },
                .checksum = [this] { return checksum(); }};
    }

    static constexpr std::size_t FRAMES = 10;

private:
    void pan_and_edit() {
        for (std::uint32_t frame = 0; frame < FRAMES; ++frame) {
            app_.world().query_one<keel::Camera2D>()->position.x = static_cast<float>(frame);
            app_.world().query_one<keel::TileLayer>()->tiles.set({0, 0}, {frame});
            app_.frame(1.0 / 60);
        }
    }

    std::uint64_t checksum() {
        std::uint64_t sum = 0;
        for (const keel::Pixel pixel : app_.screenshot().pixels) sum = sum * 31 + pixel.r;
        return sum;
    }

    keel::App app_;
};

void compare_map_sizes(keel::IVec2 window, float zoom) {
    MapInView large(4096, window, zoom);
    MapInView small(64, window, zoom);
    bench::compare({.work = "Frame of a 4096x4096 tilemap at " + std::to_string(window.x) + "x" +
                            std::to_string(window.y),
                    .items = MapInView::FRAMES,
                    .ours = large.contender("Keel"),
                    .peer = small.contender("64x64 tilemap"),
                    .target = 1.2});
}

void run_tilemaps_suite() {
    compare_map_sizes({1280, 720}, 2);
    // The same tiles in few pixels, so that filling them cannot hide the engine's own work.
    compare_map_sizes({80, 45}, 0.125F);
}

const bench::Suite TILEMAPS_SUITE("tilemaps", run_tilemaps_suite);

} // namespace
