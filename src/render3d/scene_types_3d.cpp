#include "scene/save_hooks.hpp"
#include "setup.hpp"

#include <keel/assets/assets.hpp>
#include <keel/render3d/controls.hpp>
#include <keel/render3d/renderer3d.hpp>
#include <keel/scene/python_import.hpp>

namespace keel::render3d {
namespace {

Color color_of(const PythonComponent& python) {
    return {python.number("r", 1), python.number("g", 1), python.number("b", 1)};
}

/// Python Keel's camera holds its own pose.
void import_camera_3d(const PythonComponent& python) {
    const auto turn = [&](std::string_view field, Vec3 axis) {
        return glm::angleAxis(python.number(field), axis);
    };
    python.add(Transform3D{
        .position = {python.number("x"), python.number("y"), python.number("z")},
        .rotation = turn("yaw", {0, 1, 0}) * turn("pitch", {1, 0, 0}) * turn("roll", {0, 0, 1}),
    });
    python.add(Camera3D{
        .fov = python.number("fov", 1.0472F),
        .near_plane = python.number("near", 0.1F),
        .far_plane = python.number("far", 1000),
    });
}

void import_directional_light(const PythonComponent& python) {
    python.add(DirectionalLight{
        .direction = {python.number("dir_x", -0.577F), python.number("dir_y", -0.577F),
                      python.number("dir_z", -0.577F)},
        .color = color_of(python),
        .intensity = python.number("intensity", 1),
    });
}

void import_point_light(const PythonComponent& python) {
    python.add(PointLight{color_of(python), python.number("intensity", 1), python.number("radius", 10)});
}

template <class... Resources>
void add_scene_resources(World& world) {
    (world.ensure_resource<Resources>(), ...);
    (register_scene_resource<Resources>(world), ...);
}

} // namespace

void register_scene_types(World& world) {
    setup_assets(world).register_type<Panorama>();
    add_scene_resources<AmbientLight, Sky, Fog, PostProcessing>(world);
    world.register_component<Billboard>();
    world.register_component<MeshRenderer>();
    world.register_component<Camera3D>();
    world.ensure_resource<SaveHooks>().players_own.push_back(&component_type<Camera3D>);
    world.register_component<OrbitControls>();
    world.register_component<FlyControls>();
    world.register_component<DirectionalLight>();
    world.register_component<PointLight>();
    world.register_component<SpotLight>();
    add_python_importer(world, "Camera3D", import_camera_3d);
    add_python_importer(world, "DirectionalLight", import_directional_light);
    add_python_importer(world, "PointLight", import_point_light);
}

} // namespace keel::render3d
