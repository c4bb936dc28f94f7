#include "sprite_peers.hpp"

#include <keel/core/error.hpp>

#include <SDL.h>
#include <SDL_opengl.h>
#include <dlfcn.h>

#ifdef KEEL_BENCH_RAYLIB
#include <raylib.h>
#include <rlgl.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include <span>
#include <string>
#include <utility>

namespace bench {
namespace {

constexpr int WIDTH = SpriteScene::WIDTH;
constexpr int HEIGHT = SpriteScene::HEIGHT;
constexpr float CELL = SpriteScene::CELL;

using Pose = SpriteScene::Pose;
using Sprite = SpriteScene::Sprite;

template <class Function>
Function* gl_function(const char* name) {
    return reinterpret_cast<Function*>(SDL_GL_GetProcAddress(name));
}

/// Cosine and sine. Linking Keel replaces std::sin and std::cos with portable ones, which the peers' users
/// would not pay for.
std::pair<float, float> turn_of(float angle) {
    std::pair<float, float> turn;
    static const auto of_c_library =
        reinterpret_cast<void (*)(float, float*, float*)>(dlsym(RTLD_NEXT, "sincosf"));
    of_c_library(angle, &turn.second, &turn.first);
    return turn;
}

/// In the current OpenGL context.
std::vector<std::uint8_t> read_blues() {
    std::vector<std::array<std::uint8_t, 4>> pixels(std::size_t{WIDTH} * HEIGHT);
    gl_function<decltype(glReadPixels)>("glReadPixels")(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE,
                                                        pixels.data());
    std::vector<std::uint8_t> blues;
    for (std::size_t row = HEIGHT; row-- > 0;) {
        for (const auto& pixel : std::span(pixels).subspan(row * WIDTH, WIDTH)) blues.push_back(pixel[2]);
    }
    return blues;
}

/// Both peers need a draw call at each change of texture, so their sprites are sorted by layer and texture,
/// once and untimed. Unlike Keel they give up the order within a layer, and neither blend between ticks nor
/// cull.
class SortedSprites {
public:
    explicit SortedSprites(const std::vector<Sprite>& given) {
        std::vector<std::size_t> order(given.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        std::ranges::stable_sort(order, {},
                                 [&](std::size_t i) { return std::pair(given[i].layer, given[i].sheet); });
        std::vector<int> places(given.size());
        for (int place = 0; const std::size_t i : order) places[i] = place++;
        for (const std::size_t i : order) {
            Sprite& sprite = sprites_.emplace_back(given[i]);
            if (sprite.parent >= 0) sprite.parent = places[static_cast<std::size_t>(sprite.parent)];
        }
        // Keel's frames fall halfway between two ticks.
        advance(-0.5F);
    }

    std::span<const Sprite> all() const { return sprites_; }

    void advance(float ticks) {
        for (Sprite& sprite : sprites_) {
            const auto [x, y, angle] = sprite.pose;
            sprite.pose = {x + sprite.step.x * ticks, y + sprite.step.y * ticks,
                           angle + sprite.step.angle * ticks};
        }
    }

    /// With y down, and so clockwise.
    Pose on_screen(const Sprite& sprite) const {
        const auto [x, y, angle] = sprite.pose;
        if (sprite.parent < 0) return {x, HEIGHT - y, -angle};
        const Pose& parent = sprites_[static_cast<std::size_t>(sprite.parent)].pose;
        const auto [cosine, sine] = turn_of(parent.angle);
        return {parent.x + x * cosine - y * sine, HEIGHT - (parent.y + x * sine + y * cosine),
                -parent.angle - angle};
    }

private:
    std::vector<Sprite> sprites_;
};

/// One SDL_RenderGeometry for each texture of each layer, which beats one SDL_RenderCopyEx a sprite.
class SdlSprites {
public:
    explicit SdlSprites(const SpriteScene& scene)
        : sprites_(scene.sprites), vertices_(scene.sprites.size() * 4) {
        SDL_GL_ResetAttributes();
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        window_.reset(SDL_CreateWindow("SDL", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL));
        renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED));
        if (!renderer_) throw keel::Error(std::string("SDL has no renderer: ") + SDL_GetError());
        for (const auto& [width, height, pixels] : scene.sheets) {
            SDL_Texture* texture = SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32,
                                                     SDL_TEXTUREACCESS_STATIC, width, height);
            SDL_UpdateTexture(texture, nullptr, pixels.data(), width * 4);
            SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
            sheets_.push_back({texture, {1 / static_cast<float>(width), 1 / static_cast<float>(height)}});
        }
        for (int first = 0; first < std::ssize(vertices_); first += 4) {
            for (const int corner : {0, 1, 2, 2, 1, 3}) indices_.push_back(first + corner);
        }
    }

    void frame() {
        sprites_.advance(1);
        SDL_RenderClear(renderer_.get());
        for (std::span<const Sprite> left = sprites_.all(); !left.empty();) {
            const std::size_t sheet = left.front().sheet;
            std::size_t count = 0;
            for (; count < left.size() && left[count].sheet == sheet; ++count)
                write_corners(left[count], &vertices_[count * 4]);
            SDL_RenderGeometry(renderer_.get(), sheets_[sheet].texture, vertices_.data(),
                               static_cast<int>(count * 4), indices_.data(), static_cast<int>(count * 6));
            left = left.subspan(count);
        }
        SDL_RenderFlush(renderer_.get());
        gl_function<decltype(glFinish)>("glFinish")();
    }

private:
    struct Sheet {
        SDL_Texture* texture = nullptr;
        SDL_FPoint texel{};
    };

    void write_corners(const Sprite& sprite, SDL_Vertex* vertex) const {
        const auto [x, y, angle] = sprites_.on_screen(sprite);
        const auto [cosine, sine] = turn_of(angle);
        const SDL_FPoint texel = sheets_[sprite.sheet].texel;
        for (const auto [u, v] : {SDL_FPoint{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
            const SDL_FPoint arm{(u - 0.5F) * sprite.width, (v - 0.5F) * sprite.height};
            *vertex++ = {{x + arm.x * cosine - arm.y * sine, y + arm.x * sine + arm.y * cosine},
                         {sprite.red, sprite.green, sprite.blue, 255},
                         {(sprite.cell_x + u * CELL) * texel.x, (sprite.cell_y + v * CELL) * texel.y}};
        }
    }

    SortedSprites sprites_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
    std::vector<Sheet> sheets_;
};

#ifdef KEEL_BENCH_RAYLIB
class RaylibSprites {
public:
    explicit RaylibSprites(const SpriteScene& scene) : sprites_(scene.sprites) {
        SetTraceLogLevel(LOG_ERROR);
        InitWindow(WIDTH, HEIGHT, "raylib");
        window_ = SDL_GL_GetCurrentWindow();
        context_ = SDL_GL_GetCurrentContext();
        for (SpriteScene::Sheet sheet : scene.sheets) {
            textures_.push_back(LoadTextureFromImage(
                {sheet.pixels.data(), sheet.width, sheet.height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8}));
        }
    }

    void frame() {
        sprites_.advance(1);
        SDL_GL_MakeCurrent(window_, context_);
        BeginDrawing();
        ClearBackground(BLACK);
        for (const Sprite& sprite : sprites_.all()) {
            const auto [x, y, angle] = sprites_.on_screen(sprite);
            DrawTexturePro(textures_[sprite.sheet], {sprite.cell_x, sprite.cell_y, CELL, CELL},
                           {x, y, sprite.width, sprite.height}, {sprite.width / 2, sprite.height / 2},
                           angle * RAD2DEG, {sprite.red, sprite.green, sprite.blue, 255});
        }
        // As for the others, there is no swap.
        rlDrawRenderBatchActive();
        gl_function<decltype(glFinish)>("glFinish")();
    }

private:
    SortedSprites sprites_;
    // Never closed, since CloseWindow would shut SDL down under the others.
    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    std::vector<Texture2D> textures_;
};
#endif

template <class Peer>
SpritePeer drawing(std::string name, const SpriteScene& scene) {
    const auto peer = std::make_shared<Peer>(scene);
    return {{std::move(name), [peer] { peer->frame(); }}, read_blues};
}

} // namespace

SpritePeer sprites_in_sdl(const SpriteScene& scene) {
    return drawing<SdlSprites>("SDL_RenderGeometry", scene);
}

std::optional<SpritePeer> sprites_in_raylib([[maybe_unused]] const SpriteScene& scene) {
#ifdef KEEL_BENCH_RAYLIB
    return drawing<RaylibSprites>("raylib " RAYLIB_VERSION, scene);
#else
    return std::nullopt;
#endif
}

} // namespace bench
