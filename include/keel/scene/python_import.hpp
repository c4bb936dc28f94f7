// How a module, or a game, turns the components of Python Keel's scene files into its own.
#pragma once

#include <keel/assets/detail/asset_type.hpp>
#include <keel/scene/scene.hpp>

#include <functional>

namespace keel {

namespace detail {
struct PythonFields;
}

/// One component of one entity in the file. A field of the wrong type throws an error with its position.
class PythonComponent {
public:
    explicit PythonComponent(const detail::PythonFields& fields) : fields_(fields) {}

    /// Any reflected type. `fallback` is for a missing field, and should be Python Keel's default.
    template <class T>
    T get(std::string_view field, T fallback) const {
        read(field, schema_of<T>(), &fallback);
        return fallback;
    }
    float number(std::string_view field, float fallback = 0) const { return get(field, fallback); }
    /// Null for 0, and for an id that is not in the file.
    Entity entity(std::string_view field) const { return get(field, NULL_ENTITY); }

    /// The asset that one of the caller's tables names for the field's id, as in
    /// `asset<Texture>("texture_id", &PythonAssets::textures)`. Without an entry it is null, which gets a
    /// warning unless the id is 0.
    template <class T>
    Handle<T> asset(std::string_view field, PythonAssets::Names PythonAssets::* table) const {
        return {asset_id(field, table, detail::asset_type<T>)};
    }

    /// Gives the entity a component, in place of any of that type that an earlier importer gave it.
    template <class T>
    void add(T component) const {
        add_value({&component_type<T>, &component});
    }

    /// Refuses the whole file, with the position of the field.
    [[noreturn]] void fail(std::string_view field, std::string_view problem) const;

private:
    void read(std::string_view field, const Schema& schema, void* value) const;
    std::uint64_t asset_id(std::string_view field, PythonAssets::Names PythonAssets::* table,
                           const detail::AssetType& type) const;
    void add_value(ComponentValue component) const;

    const detail::PythonFields& fields_;
};

using PythonImporter = std::function<void(const PythonComponent&)>;

/// Call it in a set-up function. It replaces any importer for that class. On one entity, importers run in the
/// order in which they were added, after those of the transforms.
void add_python_importer(World& world, std::string class_name, PythonImporter importer);

} // namespace keel
