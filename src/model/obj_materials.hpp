#pragma once

#include "obj_text.hpp"
#include "readers.hpp"

namespace keel::model {

struct ObjMaterials {
    /// A plain one, and then those of the .mtl files in their order.
    std::vector<Handle<Material>> all{};
    /// For each of the model's `material_names`, its place in `all`.
    std::vector<std::size_t> of_name{};
};

ObjMaterials read_obj_materials(const ObjText& obj, ModelFile& file);

} // namespace keel::model
