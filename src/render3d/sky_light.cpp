#include "sky_light.hpp"

#include "assets/hdr_image.hpp"
#include "model/linear_color.hpp"
#include "shaders.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {
namespace render3d {
namespace {

/// As in panorama.glsl.
constexpr int BANDS = 5;
constexpr IVec2 BAND_SIZE{128, 64};

/// The shares of the zenith's, the horizon's and the ground's colour.
Panorama gradient_shares() {
    constexpr int HEIGHT = 512;
    Panorama shares{1, HEIGHT, {}};
    for (int row = 0; row < HEIGHT; ++row) {
        const float height = std::cos((static_cast<float>(row) + 0.5F) / HEIGHT * PI);
        const float horizon =
            height > 0 ? std::pow(1 - height, 5.0F) : 1 - glm::smoothstep(0.0F, 0.25F, -height);
        shares.pixels.push_back(height > 0 ? Vec3(1 - horizon, horizon, 0) : Vec3(0, horizon, 1 - horizon));
    }
    return shares;
}

Panorama load_radiance(LoadContext& file) {
    HdrImage image = decode_hdr_image(file.bytes());
    return {image.size.x, image.size.y, std::move(image.pixels)};
}

Panorama load_photograph(LoadContext& file) {
    const Image image = decode_image(file.bytes());
    std::array<float, 256> linear{};
    for (std::size_t step = 0; step < linear.size(); ++step)
        linear[step] = model::to_linear(static_cast<float>(step) / 255);
    Panorama panorama{image.width, image.height, std::vector<Vec3>(image.pixels.size())};
    std::ranges::transform(image.pixels, panorama.pixels.begin(), [&](Pixel pixel) {
        return Vec3(linear[pixel.r], linear[pixel.g], linear[pixel.b]);
    });
    return panorama;
}

} // namespace

SkyLight::Textures::Textures(Window& window, const Panorama& panorama)
    : sharp(window, {panorama.width, panorama.height}, {Filter::Linear, Wrap::Repeat}, gfx::Format::Light),
      blurred(window, {std::min(panorama.width, BAND_SIZE.x), BAND_SIZE.y * BANDS},
              {Filter::Linear, Wrap::Repeat}, gfx::Format::Light) {
    // A photographed sun can be brighter than a half float holds.
    constexpr float BRIGHTEST = 60000;
    std::vector<Vec4> texels(panorama.pixels.size());
    std::ranges::transform(panorama.pixels, texels.begin(),
                           [](Vec3 light) { return Vec4(glm::min(light, Vec3(BRIGHTEST)), 1); });
    sharp.write(texels);
    sharp.make_mipmaps();

    const gfx::Program blur(window, shaders::SCREEN_VERT,
                            fmt::format("{}{}", shaders::PANORAMA_GLSL, shaders::SKY_BLUR_FRAG));
    blur.set("u_panorama", units::PANORAMA);
    sharp.bind(units::PANORAMA);
    blurred.framebuffer().bind();
    gfx::apply(window, {});
    screen_triangle(window).draw();
}

void SkyLight::make_textures(Handle<Panorama> handle) {
    is_gradient_ = !handle;
    try {
        if (handle) textures_.emplace(window_, *assets_.get(handle));
    } catch (const Error& error) {
        log_error(fmt::format("cannot show the panorama '{}': {}", assets_.name_of(handle), error.what()));
        is_gradient_ = true;
    }
    if (is_gradient_) textures_.emplace(window_, gradient_shares());
}

void SkyLight::prepare(const Sky& sky, FrameBlock& block) {
    const Handle<Panorama> handle =
        assets_.state(sky.panorama) == AssetState::Ready ? sky.panorama : Handle<Panorama>();
    if (const std::pair source(handle, assets_.version(handle)); !textures_ || source != source_) {
        make_textures(handle);
        source_ = source;
    }
    textures_->sharp.bind(units::PANORAMA);
    textures_->blurred.texture().bind(units::BLURRED_SKY);

    const Mat4 gradient{model::to_linear(sky.zenith), model::to_linear(sky.horizon),
                        model::to_linear(sky.ground), Vec4()};
    block.sky_colors = (is_gradient_ ? gradient : Mat4(1)) * sky.intensity;
    block.sky_rotation = sky.rotation;
    block.sun_disc = is_gradient_ && sky.show_sun ? 1 : 0;
}

} // namespace render3d

void Panorama::keel_on_register(Assets& assets) {
    assets.add_loader<Panorama>({".hdr"}, render3d::load_radiance);
    assets.add_loader<Panorama>({".png", ".jpg", ".jpeg"}, render3d::load_photograph);
}

} // namespace keel
