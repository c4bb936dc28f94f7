#include "sprite_peers.hpp"

#include <keel/core/error.hpp>

#include <SDL.h>
#include <SDL_opengl.h>

#ifdef KEEL_BENCH_RAYLIB
#include <raylib.h>
#include <rlgl.h>
#endif

#include <algorithm>
#include <array>
#include <memory>

namespace bench {
namespace {

constexpr int WIDTH = SpriteScene::WIDTH;
constexpr int HEIGHT = SpriteScene::HEIGHT;
constexpr int SIDE = SpriteScene::SIDE;
constexpr std::uint32_t ORANGE_PIXEL = 0xff0080ff;

std::vector<std::uint32_t> orange_square() {
    return std::vector(std::size_t{SIDE} * SIDE, ORANGE_PIXEL);
}

template <class Function>
Function* gl_function(const char* name) {
    return reinterpret_cast<Function*>(SDL_GL_GetProcAddress(name));
}

/// In the current OpenGL context.
std::uint64_t count_orange_pixels() {
    std::vector<std::uint32_t> pixels(std::size_t{WIDTH} * HEIGHT);
    gl_function<decltype(glReadPixels)>("glReadPixels")(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE,
                                                        pixels.data());
    return static_cast<std::uint64_t>(std::ranges::count(pixels, ORANGE_PIXEL));
}

/// One SDL_RenderGeometry for all the sprites, which beats one SDL_RenderCopy each.
class SdlSprites {
public:
    explicit SdlSprites(SpriteScene scene) : scene_(std::move(scene)), vertices_(scene_.corners.size() * 4) {
        SDL_GL_ResetAttributes();
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        window_.reset(SDL_CreateWindow("SDL", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL));
        renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED));
        if (!renderer_) throw keel::Error(std::string("SDL has no renderer: ") + SDL_GetError());
        texture_ =
            SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
        SDL_UpdateTexture(texture_, nullptr, orange_square().data(), SIDE * 4);
        SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND);
        for (int first = 0; first < std::ssize(vertices_); first += 4) {
            for (const int corner : {0, 1, 2, 2, 1, 3}) indices_.push_back(first + corner);
        }
    }

    void frame() {
        auto vertex = vertices_.begin();
        for (auto& [x, y] : scene_.corners) {
            for (const SDL_FPoint uv : {SDL_FPoint{0, 0}, {1, 0}, {0, 1}, {1, 1}})
                *vertex++ = {{x + uv.x * SIDE, y + uv.y * SIDE}, {255, 255, 255, 255}, uv};
            x += 1;
        }
        SDL_RenderClear(renderer_.get());
        SDL_RenderGeometry(renderer_.get(), texture_, vertices_.data(), static_cast<int>(vertices_.size()),
                           indices_.data(), static_cast<int>(indices_.size()));
        SDL_RenderFlush(renderer_.get());
        gl_function<decltype(glFinish)>("glFinish")();
    }

private:
    SpriteScene scene_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
    SDL_Texture* texture_ = nullptr;
};

#ifdef KEEL_BENCH_RAYLIB
class RaylibSprites {
public:
    explicit RaylibSprites(SpriteScene scene) : scene_(std::move(scene)) {
        SetTraceLogLevel(LOG_ERROR);
        InitWindow(WIDTH, HEIGHT, "raylib");
        window_ = SDL_GL_GetCurrentWindow();
        context_ = SDL_GL_GetCurrentContext();
        std::vector<std::uint32_t> pixels = orange_square();
        texture_ = LoadTextureFromImage({pixels.data(), SIDE, SIDE, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
    }

    void frame() {
        SDL_GL_MakeCurrent(window_, context_);
        BeginDrawing();
        ClearBackground(BLACK);
        for (auto& [x, y] : scene_.corners) DrawTextureV(texture_, {x++, y}, WHITE);
        // As for the others, there is no swap.
        rlDrawRenderBatchActive();
        gl_function<decltype(glFinish)>("glFinish")();
    }

private:
    SpriteScene scene_;
    // Never closed, since CloseWindow would shut SDL down under the others.
    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    Texture2D texture_{};
};
#endif

/// The peer always draws last, so its context is current for the checksum until Keel's is taken.
template <class Peer>
Contender drawing(std::string name, const SpriteScene& scene) {
    const auto peer = std::make_shared<Peer>(scene);
    return {.name = std::move(name), .run = [peer] { peer->frame(); }, .checksum = count_orange_pixels};
}

} // namespace

Contender sprites_in_sdl(const SpriteScene& scene) {
    return drawing<SdlSprites>("SDL_RenderGeometry", scene);
}

std::optional<Contender> sprites_in_raylib([[maybe_unused]] const SpriteScene& scene) {
#ifdef KEEL_BENCH_RAYLIB
    return drawing<RaylibSprites>("raylib " RAYLIB_VERSION, scene);
#else
    return std::nullopt;
#endif
}

} // namespace bench
