#include "scene_reader.hpp"

#include "assets/registry.hpp"

#include <keel/transform/hierarchy.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace keel {

SceneReader::SceneReader(World& world, Spawn spawn, const PythonAssets* python_assets)
    : SceneReader(found_names_, scene_types_of(world).renames, std::move(spawn)) {
    world_ = &world;
    python_assets_ = python_assets;
}

SceneReader::SceneReader(const SceneNames& names, const json::Renames& renames, Spawn spawn)
    : spawn_(std::move(spawn)), names_(&names) {
    reader_.renames = &renames;
    reader_.allows_overflow = is_python_;
    reader_.read_reference = [this](const shape::Reference& reference, json::Value json) {
        return read_reference(reference, json);
    };
}

json::Value SceneReader::entity_holding(std::size_t part) const {
    const SceneTree& tree = *spawn_.tree;
    const SceneTree::Nested* nested = tree.source_of(part).nested;
    return tree.entities()[nested ? nested->part : part];
}

void SceneReader::read_entities(StagedValues& values) {
    values_ = &values;
    for (std::size_t part = 0; part < spawn_.entities.size(); ++part) {
        try {
            read_part(outermost_, part);
            finish_entity(part);
        } catch (const Error& error) {
            const json::Value id = entity_holding(part).find("id");
            if (!id) throw;
            throw Error(fmt::format("{} (in entity {})", error.what(), id.text()));
        }
    }
    const Entity looped = find_own_ancestor(std::move(parent_links_));
    if (!looped) return;
    const auto part =
        static_cast<std::size_t>(std::ranges::find(spawn_.entities, looped) - spawn_.entities.begin());
    entity_holding(part).fail(fmt::format("entity {} is its own ancestor", spawn_.tree->keys()[part]));
}

Entity SceneReader::entity_of(const Scope& scope, std::size_t part) const {
    if (part == NO_PART) return NULL_ENTITY;
    return scope.outer ? entity_of(*scope.outer, scope.nested->places[part]) : spawn_.entities[part];
}

void SceneReader::read_part(const Scope& scope, std::size_t part) {
    const auto [nested, inner, components] = scope.tree->source_of(part);
    if (nested) read_part({nested->tree, nested, &scope}, inner);
    if (nested && nested->root == NO_PART) adopt_if_parentless(entity_of(scope, nested->part));
    scope_ = &scope;
    if (components) read_components(components, nested != nullptr);
}

void SceneReader::read_components(json::Value components, bool are_overrides) {
    std::map<const NamedImporter*, json::Value> imports;
    const auto inherited = std::ssize(unknown_.components);
    overridden_.clear();
    for (const json::Member& component : components.members()) {
        const auto [type, importer] = meaning_of(component.key);
        if (type) {
            read_component(component, *type, are_overrides);
        } else if (importer && world_) {
            if (!imports.emplace(importer, component.value.expect(json::Kind::Object)).second)
                component.key.fail("it is given twice");
        } else if (world_) {
            const auto is_namesake = [&](const UnknownData& data) {
                return data.member.key.text() == component.key.text();
            };
            if (std::any_of(unknown_.components.begin() + inherited, unknown_.components.end(), is_namesake))
                component.key.fail("it is given twice");
            unknown_.components.push_back(keep_unknown(component));
        }
    }
    // In the order of the importers, since the order in Python Keel's files changes from run to run.
    for (const auto& [importer, fields] : imports) {
        reader_.allows_overflow = true;
        importer->import(PythonComponent({*this, fields}));
        reader_.allows_overflow = is_python_;
    }
}

void SceneReader::read_component(json::Member component, const ComponentType& type, bool is_override) {
    if (!type.construct) component.key.fail("it cannot be loaded, since it has no default constructor");
    void* value = values_->find(type);
    if (is_override ? std::ranges::count(overridden_, &type) > 0 : value != nullptr)
        component.key.fail("it is given twice");
    if (is_override) overridden_.push_back(&type);
    if (is_override && component.value.is(json::Kind::Null)) return values_->remove(type);
    if (read_value(component.value, type.schema(), value ? value : values_->add_default(type)) && world_)
        unknown_.components.push_back(keep_unknown(component, &type));
}

void SceneReader::finish_entity(std::size_t part) {
    if (world_ && part < spawn_.tree->entities().size()) {
        const bool may_nest = spawn_.tree->version() >= FIRST_VERSION_WITH_PREFABS;
        for (const json::Member& member : spawn_.tree->entities()[part].members()) {
            const std::string_view key = member.key.text();
            if (key != "id" && key != "components" && !(may_nest && (key == "prefab" || key == "overrides")))
                unknown_.members.push_back(keep_unknown(member));
        }
    }
    if (!unknown_.components.empty() || !unknown_.members.empty()) values_->add(std::exchange(unknown_, {}));

    const auto* own = static_cast<const Parent*>(values_->find(component_type<Parent>));
    if (own && own->entity && world_) parent_links_.push_back({spawn_.entities[part], own->entity});
    adopt_if_parentless(spawn_.parent);
    values_->end_entity();
}

void SceneReader::adopt_if_parentless(Entity parent) {
    if (!parent) return;
    const auto* own = static_cast<const Parent*>(values_->find(component_type<Parent>));
    if (!own || !own->entity) values_->add(Parent{parent});
}

bool SceneReader::read_value(json::Value json, const Schema& schema, void* value) {
    const std::size_t unknown_before = reader_.unknown_count;
    reader_.read(json, schema, value);
    return reader_.unknown_count > unknown_before;
}

SceneNames::Meaning SceneReader::meaning_of(json::Value name) {
    if (const auto known = names_->components.find(name.text()); known != names_->components.end())
        return known->second;
    // A version 2 file can hold Python components too, if a program that did not know them saved it.
    const SceneTypes& types = scene_types_of(*world_);
    const auto importer = std::ranges::find(types.importers, name.text(), &NamedImporter::class_name);
    const bool has_importer = importer != types.importers.end();
    SceneNames::Meaning meaning;
    if (!has_importer || !is_python_)
        meaning.type = find_type_called(name, world_->component_types(), types.renames, !has_importer);
    if (has_importer && !meaning.type) meaning.importer = &*importer;
    return found_names_.components[name.text()] = meaning;
}

UnknownData SceneReader::keep_unknown(json::Member member, const TypeInfo* type) {
    if (!type) unknown_names_.emplace(member.key.text());
    const Scope& scope = *scope_;
    auto& origin = scope.outer
                       ? nested_origins_[{entity_of(*scope.outer, scope.nested->part), scope.tree.get()}]
                       : outermost_origin_;
    if (!origin) {
        SceneOrigin made{scope.tree->document(), scope.tree};
        for (std::size_t part = 0; part < scope.tree->entities().size(); ++part)
            made.entities.push_back(entity_of(scope, part));
        origin = std::make_shared<const SceneOrigin>(std::move(made));
    }
    return {origin, member, type};
}

std::uint64_t SceneReader::read_reference(const shape::Reference& reference, json::Value json) {
    if (reference.target == type_name<Entity>())
        return entity_of(*scope_, scope_->tree->find_referred(json)).bits();
    if (json.is(json::Kind::Number) && !is_python_) return json.as<std::uint64_t>();
    if (!json.is(json::Kind::String) && !json.find(json::BYTES_KEY))
        json.fail_expecting("null, or the name of an asset");
    return request_asset(json.as<std::string>(), reference.target, nullptr);
}

std::uint64_t SceneReader::request_asset(std::string name, std::string_view type_name,
                                         const detail::AssetType* type) {
    const std::string& file = scope_->tree->document()->source();
    std::tuple key(std::move(name), type_name, std::string_view(file));
    if (const auto known = names_->assets.find(key); known != names_->assets.end()) return known->second.id;
    detail::AssetRequest request{detail::AssetName::parse(std::get<0>(key)), type_name, type};
    request.name = world_->ensure_resource<Assets>().registry().name_in_scene(file, request);
    return (found_names_.assets[std::move(key)] = {request, request.name.id()}).id;
}

void SceneReader::load_assets(detail::Loan* loan) const {
    for (const auto& [key, asset] : names_->assets)
        world_->resource<Assets>().registry().load(asset.request, detail::LoadMode::Now, loan);
}

void SceneReader::warn_of_omissions() {
    SceneTypes& types = scene_types_of(*world_);
    const std::string& file = spawn_.tree->document()->source();
    unknown_names_.merge(reader_.unknown_fields);
    if (unknown_names_.contains("prefab") && spawn_.tree->version() < FIRST_VERSION_WITH_PREFABS)
        types.warn_once(file, fmt::format(R"(a "prefab" needs "version": {})", FIRST_VERSION_WITH_PREFABS));
    if (!unknown_names_.empty()) {
        types.warn_once(
            file,
            fmt::format("this program does not know {}. They are kept for the next save. To load one, "
                        "call its module's setup function, register_component or register_scene_resource",
                        fmt::join(unknown_names_, ", ")));
    }
    if (!unnamed_assets_.empty()) {
        types.warn_once(file, fmt::format("python_assets has no name for {}, so those assets are null",
                                          fmt::join(unnamed_assets_, ", ")));
    }
}

} // namespace keel
