#include "model/posing.hpp"
#include "readers.hpp"

#include <keel/assets/assets.hpp>

#include <fmt/format.h>

namespace keel {
namespace model {
namespace {

constexpr Material BROKEN_MATERIAL{.color = {1, 0, 1}, .double_sided = true, .unlit = true};

std::string unique_label(std::string_view name, std::set<std::string>& taken) {
    std::string label(name);
    for (std::size_t number = taken.size(); label.empty() || !taken.insert(label).second; ++number)
        label = name.empty() ? fmt::to_string(number) : fmt::format("{} {}", name, number);
    return label;
}

/// Calls `add` with the extensions and the reader of each format.
template <class Add>
void for_each_format(Add add) {
    add({".gltf", ".glb"}, read_gltf);
    add({".obj"}, read_obj);
}

using Reader = Model (*)(ModelFile&);

} // namespace

Handle<Mesh> ModelFile::add(std::string_view name, Mesh mesh) {
    mesh.check();
    if (!is_geometry_only_) return context_.add(unique_label(name, mesh_labels_), std::move(mesh));
    kept_meshes_.push_back(std::move(mesh));
    return {kept_meshes_.size()};
}

Handle<Material> ModelFile::add(std::string_view name, const Material& material) {
    return context_.add(unique_label(name, material_labels_), material);
}

void ModelFile::warn(std::string_view problem) const {
    context_.warn(std::string(problem));
}

void attach_parts(Model& model, std::size_t node, std::span<const MeshPart> parts,
                  std::optional<std::size_t> skin) {
    for (std::size_t number = 0; const MeshPart& part : parts) {
        if (parts.size() > 1)
            model.nodes.push_back({fmt::format("{}.{}", model.nodes[node].name, number++), node});
        ModelNode& holder = parts.size() > 1 ? model.nodes.back() : model.nodes[node];
        holder.mesh = part.mesh;
        holder.material = part.material;
        holder.skin = skin;
    }
}

} // namespace model

void Material::keel_on_register(Assets& assets) {
    assets.set_placeholder(model::BROKEN_MATERIAL);
    assets.register_type<Model>();
}

void Mesh::keel_on_register(Assets& assets) {
    assets.set_placeholder(cube_mesh());
    assets.add("keel:cube", cube_mesh());
    assets.add("keel:plane", plane_mesh());
    assets.add("keel:sphere", sphere_mesh());
    assets.add("keel:capsule", capsule_mesh());
    assets.add("keel:cylinder", cylinder_mesh());
    model::for_each_format([&](std::vector<std::string> extensions, model::Reader read) {
        assets.add_loader<Mesh>(std::move(extensions), [read](LoadContext& context) {
            model::ModelFile file(context, true);
            return model::merge(read(file), [&](Handle<Mesh> mesh) { return &file.kept(mesh); });
        });
    });
    assets.register_type<Model>();
}

void Model::keel_on_register(Assets& assets) {
    model::for_each_format([&](std::vector<std::string> extensions, model::Reader read) {
        assets.add_loader<Model, Mesh, Material, Texture>(std::move(extensions),
                                                          [read](LoadContext& context) {
                                                              model::ModelFile file(context, false);
                                                              return read(file);
                                                          });
    });
    const ModelNode cube{.name = "keel:broken",
                         .mesh = assets.add("keel:cube", cube_mesh()),
                         .material = assets.add("keel:broken", model::BROKEN_MATERIAL)};
    assets.set_placeholder(Model{{cube}});
}

} // namespace keel
