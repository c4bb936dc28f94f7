#include "scene_reader.hpp"

#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

namespace keel {
namespace {

void import_transform_2d(const PythonComponent& python) {
    python.add(Transform2D{
        .position = {python.number("x"), python.number("y")},
        .rotation = python.number("rotation"),
        .scale = {python.number("scale_x", 1), python.number("scale_y", 1)},
    });
}

void import_transform_3d(const PythonComponent& python) {
    const auto turn = [&](std::string_view field, Vec3 axis) {
        return glm::angleAxis(python.number(field), axis);
    };
    python.add(Transform3D{
        .position = {python.number("x"), python.number("y"), python.number("z")},
        .rotation = turn("rot_y", {0, 1, 0}) * turn("rot_x", {1, 0, 0}) * turn("rot_z", {0, 0, 1}),
        .scale = {python.number("scale_x", 1), python.number("scale_y", 1), python.number("scale_z", 1)},
    });
    if (const Entity parent = python.entity("parent")) python.add(Parent{parent});
}

} // namespace

std::vector<NamedImporter> transform_importers() {
    return {{"Transform2D", import_transform_2d}, {"Transform3D", import_transform_3d}};
}

void PythonComponent::read(std::string_view field, const Schema& schema, void* value) const {
    if (const json::Value json = fields_.json.find(field)) fields_.reader.reader_.read(json, schema, value);
}

std::uint64_t PythonComponent::asset_id(std::string_view field, PythonAssets::Names PythonAssets::* table,
                                        const detail::AssetType& type) const {
    SceneReader& reader = fields_.reader;
    const PythonAssets::Names& names = reader.python_assets_->*table;
    const auto number = get<std::int64_t>(field, 0);
    if (const auto named = names.find(number); named != names.end())
        return reader.request_asset(named->second, type.name, &type);
    if (number != 0) reader.unnamed_assets_.insert(fmt::format("{} {}", field, number));
    return 0;
}

void PythonComponent::add_value(ComponentValue component) const {
    fields_.reader.values_->add(component);
}

void PythonComponent::fail(std::string_view field, std::string_view problem) const {
    if (const json::Value json = fields_.json.find(field)) json.fail(problem);
    fields_.json.fail(fmt::format("{}: {}", field, problem));
}

} // namespace keel
