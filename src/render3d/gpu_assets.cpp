#include "gpu_assets.hpp"

#include "frame.hpp"
#include "model/context.hpp"
#include "model/linear_color.hpp"
#include "model/posing.hpp"

#include <keel/core/log.hpp>

#include <algorithm>

namespace keel::render3d {
namespace {

template <class T, class Convert>
std::vector<Vec4> to_vectors(const std::vector<T>& values, Convert convert) {
    std::vector<Vec4> vectors(values.size());
    std::ranges::transform(values, vectors.begin(), convert);
    return vectors;
}

/// In the order of mesh.vert's inputs.
gfx::Geometry geometry_of(Window& window, const Mesh& mesh) {
    mesh.check();
    const auto joints_of = [](const JointWeights& vertex) {
        return Vec4(vertex.joints[0], vertex.joints[1], vertex.joints[2], vertex.joints[3]);
    };
    return {window,
            {mesh.positions,
             mesh.normals,
             mesh.tangents,
             mesh.uvs,
             mesh.second_uvs.empty() ? mesh.uvs : mesh.second_uvs,
             {to_vectors(mesh.colors, [](Color color) { return model::to_linear(color); }), Vec4(1)},
             to_vectors(mesh.joints, joints_of),
             to_vectors(mesh.joints, [](const JointWeights& vertex) { return vertex.weights; })},
            mesh.indices};
}

std::vector<std::optional<Ball>> bound_joints(const Mesh& mesh) {
    std::vector<std::optional<Bounds>> boxes(model::joints_needed(mesh));
    for (std::size_t vertex = 0; vertex < mesh.joints.size(); ++vertex) {
        const Vec3 position = mesh.positions[vertex];
        for (int slot = 0; const std::uint16_t joint : mesh.joints[vertex].joints) {
            if (mesh.joints[vertex].weights[slot++] == 0) continue;
            const Bounds box = boxes[joint].value_or(Bounds{position, position});
            boxes[joint] = {glm::min(box.low, position), glm::max(box.high, position)};
        }
    }
    std::vector<std::optional<Ball>> balls(boxes.size());
    for (std::size_t joint = 0; joint < boxes.size(); ++joint) {
        if (const auto& box = boxes[joint]) balls[joint] = {box->center(), length(box->size()) / 2};
    }
    return balls;
}

Pixel premultiply_light(Pixel pixel) {
    if (pixel.a == 255) return pixel;
    if (pixel.a == 0) return {};
    const auto scaled = [alpha = static_cast<float>(pixel.a) / 255](std::uint8_t part) {
        return static_cast<std::uint8_t>(
            std::lround(255 * model::to_srgb(model::to_linear(static_cast<float>(part) / 255) * alpha)));
    };
    return {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b), pixel.a};
}

Vec4 uv_bounds_of(const Mesh& mesh) {
    Vec2 low = mesh.uvs.empty() ? Vec2(0) : mesh.uvs.front();
    Vec2 high = low;
    for (const Vec2 uv : mesh.uvs) {
        low = glm::min(low, uv);
        high = glm::max(high, uv);
    }
    // Some samplers round a coordinate to 16 bits.
    const Vec2 hair = glm::min(high - low, 1.0F) * 1e-4F;
    return {low + hair, high - hair};
}

gfx::Texture one_texel(Window& window, Pixel pixel) {
    return {window, Image{1, 1, {pixel}}, {}};
}

constexpr Pixel MAGENTA{255, 0, 255, 255};

} // namespace

GpuMesh::GpuMesh(Window& window, const Mesh& mesh)
    : geometry(geometry_of(window, mesh)),
      vertex_count(mesh.positions.size()),
      bounds{mesh.bounds().center()},
      uv_bounds(uv_bounds_of(mesh)),
      joint_bounds(bound_joints(mesh)),
      source_(&mesh) {
    for (const Vec3 position : mesh.positions)
        bounds.radius = std::max(bounds.radius, distance(position, bounds.center));
    if (mesh.morph_targets.empty()) return;

    std::vector<Vec4> changes;
    for (const auto& [positions, normals] : mesh.morph_targets) {
        float& reach = morph_reaches.emplace_back();
        for (const Vec3 move : positions) reach = std::max(reach, length(move));
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            changes.emplace_back(positions.empty() ? Vec3() : positions[vertex], 0);
            changes.emplace_back(normals.empty() || mesh.normals.empty() ? Vec3() : normals[vertex], 0);
        }
    }
    morphs.emplace(window, gfx::DataTexture::Texel::FourFloats).write<Vec4>(changes, units::MORPHS);
}

GpuAssets::GpuAssets(Window& window, const Assets& assets, const gfx::DrawnTextures& drawn)
    : window_(window),
      assets_(assets),
      drawn_(window, assets, drawn),
      cube_(window, cube_source_),
      white_(one_texel(window, {255, 255, 255, 255})),
      magenta_(one_texel(window, MAGENTA)) {}

void GpuAssets::drop_stale() {
    const auto is_stale = [this](const auto& entry) {
        return entry.second.version != assets_.version(entry.first);
    };
    std::erase_if(meshes_, is_stale);
    for (auto& copies : textures_) std::erase_if(copies, is_stale);
    drawn_.begin_frame();
}

const GpuMesh* GpuAssets::find_mesh(Handle<Mesh> handle) const {
    if (const auto known = meshes_.find(handle); known != meshes_.end()) return &known->second.value;
    return assets_.get(handle) ? nullptr : &cube_;
}

const GpuMesh& GpuAssets::mesh(Handle<Mesh> handle) {
    if (const GpuMesh* known = find_mesh(handle)) return *known;
    const Mesh* source = assets_.get(handle);
    GpuMesh made =
        model::within("cannot draw", assets_.name_of(handle), [&] { return GpuMesh(window_, *source); });
    return meshes_.emplace(handle, Copy<GpuMesh>{std::move(made), assets_.version(handle)})
        .first->second.value;
}

const gfx::Texture& GpuAssets::texture(Handle<Texture> handle, TextureUse use) {
    if (!handle) return white_;
    if (const gfx::Texture* drawn = drawn_.find(handle, use != TextureUse::Numbers)) return *drawn;
    auto& copies = textures_.at(static_cast<std::size_t>(use));
    if (const auto known = copies.find(handle); known != copies.end()) return known->second.value;
    if (!assets_.get(handle)) return magenta_;
    return copies.emplace(handle, Copy<gfx::Texture>{upload(handle, use), assets_.version(handle)})
        .first->second.value;
}

std::size_t GpuAssets::texture_count() const {
    return textures_[0].size() + textures_[1].size() + textures_[2].size() + drawn_.size();
}

gfx::Texture GpuAssets::upload(Handle<Texture> handle, TextureUse use) const {
    const auto& [image, options] = *assets_.get(handle);
    try {
        gfx::Texture copy(window_, {image.width, image.height}, options,
                          use == TextureUse::Numbers ? gfx::Format::Bytes : gfx::Format::Srgb);
        if (use == TextureUse::ColorAndAlpha) {
            std::vector<Pixel> texels(image.pixels.size());
            std::ranges::transform(image.pixels, texels.begin(), premultiply_light);
            copy.write(texels);
        } else {
            copy.write(image.pixels);
        }
        copy.make_mipmaps(ANISOTROPY);
        return copy;
    } catch (const Error& error) {
        log_error(fmt::format("cannot show the texture '{}': {}", assets_.name_of(handle), error.what()));
        return one_texel(window_, MAGENTA);
    }
}

} // namespace keel::render3d
