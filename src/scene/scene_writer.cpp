// The bytes depend only on what is saved: entities go by ascending id and are numbered from 1, and components
// and resources go by name, one a line.
#include "assets/json_writer.hpp"
#include "assets/write_in_pieces.hpp"
#include "scene/scene_types.hpp"

#include <keel/assets/assets.hpp>
#include <keel/core/log.hpp>
#include <keel/transform/hierarchy.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace keel {
namespace {

/// Small enough to stay in the cache.
constexpr std::size_t PIECE_SIZE = std::size_t{256} * 1024;

/// A component or resource to write: a live value, JSON kept from a file, or a value that was read from both.
struct SavedValue {
    std::string_view name{};
    const TypeInfo* type = nullptr;
    const std::byte* value = nullptr;
    /// For a column, the distance from one entity's value to the next's.
    std::size_t stride = 0;
    const UnknownData* kept = nullptr;
};

void sort_by_name(std::vector<SavedValue>& values) {
    std::ranges::sort(values, {}, &SavedValue::name);
    const auto twin = std::ranges::adjacent_find(values, {}, &SavedValue::name);
    if (twin != values.end()) throw Error(fmt::format("two types are reflected as {}", twin->name));
}

/// Data is dropped if its type has since been removed, or if a live value has taken its name.
void merge_unknown(std::vector<SavedValue>& values, const UnknownData& data) {
    if (data.type) {
        const auto live = std::ranges::find(values, data.type, &SavedValue::type);
        if (live != values.end()) live->kept = &data;
        return;
    }
    const std::string_view name = data.member.key.text();
    const auto place = std::ranges::lower_bound(values, name, {}, &SavedValue::name);
    if (place == values.end() || place->name != name) values.insert(place, {.name = name, .kept = &data});
}

std::vector<Entity> with_descendants(const World& world, std::vector<Entity> entities) {
    std::set<Entity> all;
    while (!entities.empty()) {
        const Entity entity = entities.back();
        entities.pop_back();
        if (!world.is_alive(entity))
            throw Error(
                fmt::format("{} is not alive: it was despawned, or awaits a flush", to_string(entity)));
        if (all.insert(entity).second)
            std::ranges::copy(children_of(world, entity), std::back_inserter(entities));
    }
    return {all.begin(), all.end()};
}

class SceneWriter {
public:
    SceneWriter(const World& world, const SceneSaveOptions& options)
        : world_(world),
          types_(world.get_resource<SceneTypes>()),
          assets_(world.get_resource<Assets>()),
          is_whole_world_(!options.entities),
          entities_(is_whole_world_ ? world.query<Entity>().entities()
                                    : with_descendants(world, *options.entities)) {
        if (!entities_.empty()) file_ids_.resize(entities_.back().id() + 1);
        for (std::uint32_t i = 0; i < entities_.size(); ++i) file_ids_[entities_[i].id()] = i + 1;
        if (types_) out_.renames = &types_->renames;
        out_.write_reference = std::bind_front(&SceneWriter::write_reference, this);
        out_.copy_entity = std::bind_front(&SceneWriter::copy_entity, this);
    }

    void write(const detail::PieceSink& sink) {
        auto root = out_.open_object(true);
        out_.key(root, "version");
        out_.number(SCENE_VERSION);
        if (is_whole_world_ && types_) write_resources(root);
        out_.key(root, "entities");
        auto list = out_.open_array(true);
        for (const Entity entity : entities_) {
            out_.item(list);
            write_entity(entity);
            if (out_.text().size() < PIECE_SIZE) continue;
            sink(out_.text());
            out_.clear();
        }
        out_.close(list);
        out_.close(root);
        out_.raw("\n");
        sink(out_.text());
    }

    const std::set<std::string>& left_out() const { return left_out_; }

private:
    void write_resources(json::Text::Group& root) {
        for (const auto& [name, data] : types_->unknown_members) copy_member(root, data);
        std::vector<SavedValue> values;
        for (const auto& [type, value] : world_.resources()) {
            if (std::ranges::count(types_->resources, type, &detail::SceneResource::type) > 0)
                values.push_back({type->schema().name, type, static_cast<const std::byte*>(value)});
        }
        sort_by_name(values);
        for (const auto& [name, data] : types_->unknown_resources) merge_unknown(values, data);
        if (values.empty()) return;
        out_.key(root, "resources");
        write_values(values, 0);
    }

    void write_entity(Entity entity) {
        const auto [archetype, row] = *world_.location_of(entity);
        auto object = out_.open_object(true);
        out_.key(object, "id");
        out_.number(file_ids_[entity.id()]);
        out_.key(object, "components");
        if (const auto* unknown = world_.get<UnknownEntityData>(entity)) {
            std::vector<SavedValue> values = columns_of(*archetype);
            for (const UnknownData& data : unknown->components) merge_unknown(values, data);
            write_values(values, row);
            for (const UnknownData& data : unknown->members) copy_member(object, data);
        } else {
            write_values(columns_of(*archetype), row);
        }
        out_.close(object);
    }

    const std::vector<SavedValue>& columns_of(const Archetype& archetype) {
        const auto [at, is_new] = columns_.try_emplace(archetype.index());
        std::vector<SavedValue>& columns = at->second;
        if (!is_new) return columns;
        for (const ComponentType* type : archetype.types()) {
            const auto* first = static_cast<const std::byte*>(archetype.column(*type));
            if (type->construct)
                columns.push_back({type->schema().name, type, first, type->size});
            else if (type != &component_type<UnknownEntityData>)
                left_out_.emplace(type->name);
        }
        sort_by_name(columns);
        return columns;
    }

    void write_values(const std::vector<SavedValue>& values, std::size_t row) {
        auto object = out_.open_object(true);
        for (const auto& [name, type, value, stride, kept] : values) {
            if (!type) {
                copy_member(object, *kept);
                continue;
            }
            origin_ = kept ? kept->origin.get() : nullptr;
            out_.key(object, name);
            out_.write(type->schema(), value + row * stride, kept ? kept->member.value : json::Value{});
        }
        out_.close(object);
    }

    void copy_member(json::Text::Group& object, const UnknownData& data) {
        origin_ = data.origin.get();
        out_.copy_member(object, data.member);
    }

    void copy_entity(std::int64_t id) { write_entity_reference(origin_->find(id)); }

    void write_entity_reference(Entity entity) {
        const std::uint32_t file_id = entity.id() < file_ids_.size() ? file_ids_[entity.id()] : 0;
        if (file_id == 0 || entities_[file_id - 1] != entity) return out_.raw("null");
        auto object = out_.open_object();
        out_.key(object, json::ENTITY_KEY);
        out_.number(file_id);
        out_.close(object);
    }

    void write_reference(const shape::Reference& reference, std::uint64_t id) {
        if (reference.target == type_name<Entity>()) return write_entity_reference(Entity::from_bits(id));
        // Names do not depend on the type. A handle from another world has none, but its id is still worth
        // keeping.
        const std::string_view name = assets_ ? assets_->name_of(Handle<void>{id}) : "";
        if (name.empty())
            out_.number(id);
        else
            out_.write_string(name);
    }

    const World& world_;
    const SceneTypes* types_;
    const Assets* assets_;
    bool is_whole_world_;
    std::vector<Entity> entities_;
    /// By entity id. Zero for one that is not saved.
    std::vector<std::uint32_t> file_ids_;
    std::map<std::uint32_t, std::vector<SavedValue>> columns_;
    std::set<std::string> left_out_;
    json::Writer out_;
    /// Of the unknown data that is being copied.
    const SceneOrigin* origin_ = nullptr;
};

} // namespace

SceneSaveReport save_scene(const World& world, const std::filesystem::path& path,
                           const SceneSaveOptions& options) {
    SceneSaveReport report;
    detail::write_in_pieces(path, [&](const detail::PieceSink& sink) {
        SceneWriter writer(world, options);
        writer.write(sink);
        report.left_out.assign(writer.left_out().begin(), writer.left_out().end());
    });
    if (!report.left_out.empty()) {
        log_warning(fmt::format("{}: left out for lack of KEEL_REFLECT or a default constructor: {}",
                                path.string(), fmt::join(report.left_out, ", ")));
    }
    return report;
}

} // namespace keel
