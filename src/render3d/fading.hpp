// A solid thing that fades shows only its surface, as if it were drawn whole and then made see-through. This
// finds the meshes that make up one such thing.
#pragma once

#include "mesh_list.hpp"
#include "occlusion.hpp"

#include <compare>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace keel::render3d {

/// Whether a translucent mesh hides its own far parts. Glass, smoke and fire do not.
bool is_fading_solid(const Material& material, float tint_alpha);

class FadingGroups {
public:
    FadingGroups(const World& world, const Assets& assets) : world_(world), assets_(assets) {}

    /// Meshes fade as one if they have the same alpha, and either belong to one ModelInstance or touch and
    /// have a common ancestor. There is a surface for each mesh.
    void find(std::span<const TranslucentMesh> meshes, std::span<const Surface> surfaces);
    /// The first mesh of the group that this one is in.
    std::uint32_t leader_of(std::uint32_t mesh);

private:
    /// What meshes must share to be joined by touch.
    struct Kin {
        Entity root;
        float alpha = 1;
        /// None if they fade by their tint.
        Handle<Material> material;

        auto operator<=>(const Kin&) const = default;
    };

    struct Relative {
        Kin kin;
        std::uint32_t mesh = 0;
        bool is_in_model = false;
    };

    /// Some of a family.
    struct Members {
        std::vector<const Relative*> relatives;
        BoxTree tree;
    };

    void add(std::uint32_t index, const TranslucentMesh& mesh);
    bool is_faded_throughout(Entity instance, float alpha);
    void join_touching(std::span<const Relative> family, std::span<const Surface> surfaces);
    void gather(Members& members, std::span<const Relative> family, std::span<const Surface> surfaces,
                bool are_in_models);
    /// Joins `own` to those that it touches and that nothing has reached yet, and adds them to the frontier.
    void spread(const Relative& own, Members& members, std::span<const Surface> surfaces);
    void join(std::uint32_t a, std::uint32_t b);

    ConstWorldRef world_;
    const Assets& assets_;
    /// A disjoint-set forest.
    std::vector<std::uint32_t> leaders_;
    // By ModelInstance and alpha.
    std::map<std::pair<Entity, float>, std::uint32_t> first_meshes_;
    std::map<std::pair<Entity, float>, bool> are_faded_throughout_;

    PoseCache<Entity> roots_{NULL_ENTITY};
    std::vector<Relative> relatives_;
    Members loose_;
    Members in_models_;
    std::vector<Bounds> boxes_;
    /// By mesh.
    std::vector<bool> are_reached_;
    std::vector<const Relative*> frontier_;
};

} // namespace keel::render3d
