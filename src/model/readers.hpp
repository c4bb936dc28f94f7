// What the readers of the file formats have in common.
#pragma once

#include <keel/assets/load_context.hpp>
#include <keel/model/model.hpp>

#include <set>

namespace keel::model {

/// Takes the meshes and materials that a reader finds.
class ModelFile {
public:
    /// A file that is loaded as one Mesh can have no parts, so its meshes are kept here instead.
    ModelFile(LoadContext& context, bool is_geometry_only)
        : context_(context), is_geometry_only_(is_geometry_only) {}

    LoadContext& context() const { return context_; }
    bool is_geometry_only() const { return is_geometry_only_; }

    /// Checks it too. Names need not be unique.
    Handle<Mesh> add(std::string_view name, Mesh mesh);
    Handle<Material> add(std::string_view name, const Material& material);
    const Mesh& kept(Handle<Mesh> mesh) const {
        return kept_meshes_.at(static_cast<std::size_t>(mesh.id - 1));
    }

    void warn(std::string_view problem) const;

private:
    LoadContext& context_;
    bool is_geometry_only_;
    std::vector<Mesh> kept_meshes_;
    std::set<std::string> mesh_labels_;
    std::set<std::string> material_labels_;
};

/// A mesh with its material: one primitive in glTF.
struct MeshPart {
    Handle<Mesh> mesh;
    Handle<Material> material;
};

/// Gives the node its only part, or a child for each of several.
void attach_parts(Model& model, std::size_t node, std::span<const MeshPart> parts,
                  std::optional<std::size_t> skin = {});

Model read_gltf(ModelFile& file);
Model read_obj(ModelFile& file);

} // namespace keel::model
