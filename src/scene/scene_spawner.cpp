#include "scene_spawner.hpp"

#include "assets/component_checks.hpp"
#include "assets/registry.hpp"
#include "scene/scene_adapter.hpp"

#include <keel/core/log.hpp>
#include <keel/transform/hierarchy.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace keel {
namespace {

std::string_view without_namespace(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

/// By its present name, else by an old one, else by the bare name that a Python class would have.
template <class Type>
const Type* find_type_called(json::Value name, const std::vector<const Type*>& types,
                             const json::Renames& renames, bool allows_bare_name) {
    const auto find = [&](auto matches) {
        const Type* found = nullptr;
        for (const Type* type : types) {
            if (!type->schema || !matches(type->schema())) continue;
            if (found) name.fail(fmt::format("this could be {} or {}", found->name, type->name));
            found = type;
        }
        return found;
    };
    const Type* type = find([&](const Schema& schema) { return schema.name == name.text(); });
    if (!type)
        type = find([&](const Schema& schema) { return &schema == renames.type_once_called(name.text()); });
    if (type || !allows_bare_name) return type;
    return find([&](const Schema& schema) {
        return !schema.name.starts_with("keel::") && without_namespace(schema.name) == name.text();
    });
}

/// Nearly always plain digits, which need no Reader.
std::int64_t read_id(const json::Value& id) {
    const auto plain = id.is(json::Kind::Number) ? json::parse_number<std::int64_t>(id.text()) : std::nullopt;
    return plain ? *plain : id.as<std::int64_t>();
}

json::Value element_at(json::Value array, std::size_t index) {
    auto elements = array.elements();
    for (; index > 0; --index) ++elements;
    return *elements;
}

void refuse_if_repeated(const std::vector<UnknownData>& earlier, json::Value key) {
    for (const UnknownData& data : earlier) {
        if (data.member.key.text() == key.text()) key.fail("it is given twice");
    }
}

void tell_adapters(World& world, const std::vector<Entity>& ascending, const StagedValues& staged) {
    const auto* adapters = world.get_resource<SceneAdapters>();
    if (!adapters) return;
    const auto find = [&](Entity entity) -> std::optional<std::span<const ComponentValue>> {
        const auto found = std::ranges::equal_range(ascending, entity);
        if (found.empty()) return std::nullopt;
        return staged.components_of(static_cast<std::size_t>(found.begin() - ascending.begin()));
    };
    for (const SceneAdapter& adapter : adapters->all) {
        for (std::size_t i = 0; i < ascending.size(); ++i)
            if (std::ranges::count(staged.components_of(i), adapter.type, &ComponentValue::type) > 0)
                adapter.spawn(world, ascending[i], find);
    }
}

} // namespace

SceneSpawner::SceneSpawner(World& world, const Scene& scene, const SceneLoadOptions& options)
    : world_(world),
      options_(options),
      types_(scene_types_of(world)),
      origin_(std::make_shared<SceneOrigin>(SceneOrigin{scene.document_})),
      is_asset_(scene.is_asset_) {
    if (options.parent && !world.is_alive(options.parent) && !world.is_pending(options.parent))
        throw Error(fmt::format("a scene cannot go under {}, which is not alive", to_string(options.parent)));
    if (!scene.document_) return;
    root_ = scene.document_->root();
    is_python_ = root_["version"].as<int>() == 1;
    reader_.renames = &types_.renames;
    reader_.allows_overflow = is_python_;
    reader_.read_reference = std::bind_front(&SceneSpawner::read_reference, this);
}

void SceneSpawner::read_entities() {
    if (!root_) return;
    const json::Value entities = root_["entities"];
    read_ids(entities);
    for (const json::Value entity : entities.elements()) {
        try {
            read_entity(entity);
        } catch (const Error& error) {
            const json::Value id = entity.find("id");
            if (!id) throw;
            throw Error(fmt::format("{} (in entity {})", error.what(), id.text()));
        }
    }
    check_for_cycles(entities);
}

void SceneSpawner::read_ids(json::Value entities) {
    // Zero for none. They are gathered first because each pass over a large document waits for memory.
    std::vector<std::int64_t> ids;
    for (const json::Value entity : entities.elements()) {
        const json::Value given = entity.find("id");
        ids.push_back(given ? read_id(given) : 0);
        if (given && ids.back() <= 0) given.fail_expecting("an id of 1 or more");
    }
    origin_->entities = world_.upcoming_entities(ids.size());
    origin_->has_id_in_place.resize(ids.size());
    staged_.expect_entities(ids.size());
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const std::int64_t id = ids[index];
        if (id == 0) continue;
        if (origin_->find(id))
            element_at(entities, index)["id"].fail(fmt::format("two entities have the id {}", id));
        if (std::cmp_equal(id, index + 1))
            origin_->has_id_in_place[index] = true;
        else
            origin_->moved_ids[id] = origin_->entities[index];
    }
}

void SceneSpawner::read_entity(json::Value entity) {
    UnknownEntityData unknown;
    std::map<const NamedImporter*, json::Value> imports;
    for (const json::Member& component : entity["components"].members()) {
        const auto [type, importer] = meaning_of(component.key);
        if (type) {
            read_component(component, *type, unknown);
        } else if (importer) {
            if (!imports.emplace(importer, component.value.expect(json::Kind::Object)).second)
                component.key.fail("it is given twice");
        } else {
            refuse_if_repeated(unknown.components, component.key);
            unknown.components.push_back(keep_unknown(component));
        }
    }
    // In the order of the importers, since the order in Python Keel's files changes from run to run.
    for (const auto& [importer, fields] : imports) {
        reader_.allows_overflow = true;
        importer->import(PythonComponent({*this, fields}));
        reader_.allows_overflow = is_python_;
    }
    for (const json::Member& member : entity.members()) {
        if (member.key.text() != "id" && member.key.text() != "components")
            unknown.members.push_back(keep_unknown(member));
    }
    if (!unknown.components.empty() || !unknown.members.empty())
        staged_.add({&component_type<UnknownEntityData>, &unknown});
    link_to_parent();
    staged_.end_entity();
}

void SceneSpawner::read_component(json::Member component, const ComponentType& type,
                                  UnknownEntityData& unknown) {
    if (!type.construct) component.key.fail("it cannot be loaded, since it has no default constructor");
    if (staged_.find(type)) component.key.fail("it is given twice");
    if (read_value(component.value, type.schema(), staged_.add_default(type)))
        unknown.components.push_back({origin_, component, &type});
}

bool SceneSpawner::read_value(json::Value json, const Schema& schema, void* value) {
    const std::size_t unknown_before = reader_.unknown_count;
    reader_.read(json, schema, value);
    return reader_.unknown_count > unknown_before;
}

SceneSpawner::Meaning SceneSpawner::meaning_of(json::Value name) {
    if (const auto known = meanings_.find(name.text()); known != meanings_.end()) return known->second;
    // A version 2 file can hold Python components too, if a program that did not know them saved it.
    const auto importer = std::ranges::find(types_.importers, name.text(), &NamedImporter::class_name);
    const bool has_importer = importer != types_.importers.end();
    Meaning meaning;
    if (!has_importer || !is_python_)
        meaning.type = find_type_called(name, world_.component_types(), types_.renames, !has_importer);
    if (has_importer && !meaning.type) meaning.importer = &*importer;
    return meanings_[name.text()] = meaning;
}

UnknownData SceneSpawner::keep_unknown(json::Member member) {
    unknown_names_.emplace(member.key.text());
    return {origin_, member};
}

std::uint64_t SceneSpawner::read_reference(const shape::Reference& reference, json::Value json) {
    if (reference.target == type_name<Entity>()) {
        const json::Value id = json.is(json::Kind::Number) ? json : json.find(json::ENTITY_KEY);
        if (!id) json.fail_expecting(R"(null, or an entity such as {"$entity": 1})");
        return origin_->find(read_id(id)).bits();
    }
    if (json.is(json::Kind::Number) && !is_python_) return json.as<std::uint64_t>();
    if (!json.is(json::Kind::String) && !json.find(json::BYTES_KEY))
        json.fail_expecting("null, or the name of an asset");
    return request_asset(json.as<std::string>(), reference.target, nullptr);
}

std::uint64_t SceneSpawner::request_asset(std::string name, std::string_view type_name,
                                          const detail::AssetType* type) {
    const auto [at, is_new] = assets_.try_emplace({std::move(name), type_name});
    if (is_new) {
        detail::AssetRequest& request = at->second.request;
        request = {detail::AssetName::parse(at->first.first), type_name, type};
        request.name =
            world_.ensure_resource<Assets>().registry().name_in_scene(origin_->document->source(), request);
        at->second.id = request.name.id();
    }
    return at->second.id;
}

void SceneSpawner::load_assets() {
    if (assets_.empty()) return;
    detail::AssetRegistry& registry = world_.resource<Assets>().registry();
    detail::Loan* loan = is_asset_ ? &registry.loan_to(origin_->document->source()) : nullptr;
    if (loan) {
        loan->add_scene(origin_->document);
        loan->add_entities(world_, origin_->entities);
    }
    for (const auto& [names, asset] : assets_) registry.load(asset.request, detail::LoadMode::Now, loan);
}

void SceneSpawner::link_to_parent() {
    const auto* own = static_cast<const Parent*>(staged_.find(component_type<Parent>));
    if (own && own->entity) {
        parent_links_.push_back({origin_->entities[staged_.entity_count()], own->entity});
        return;
    }
    if (!options_.parent) return;
    Parent given{options_.parent};
    staged_.add({&component_type<Parent>, &given});
}

void SceneSpawner::check_for_cycles(json::Value entities) const {
    const Entity looped = find_own_ancestor(parent_links_);
    if (!looped) return;
    const std::vector<Entity>& all = origin_->entities;
    const json::Value entity =
        element_at(entities, static_cast<std::size_t>(std::ranges::find(all, looped) - all.begin()));
    entity.fail(fmt::format("entity {} is its own ancestor", entity["id"].text()));
}

void SceneSpawner::check_components() const {
    for (std::size_t i = 0; i < origin_->entities.size(); ++i) {
        for (const auto& [type, value] : staged_.components_of(i))
            detail::check_component(world_, NULL_ENTITY, *type, value);
    }
}

void SceneSpawner::read_resources() {
    for (const json::Member& member : root_.members()) {
        const std::string_view key = member.key.text();
        if (key != "version" && key != "resources" && key != "entities")
            unknown_members_.push_back(keep_unknown(member));
    }
    const json::Value resources = root_.find("resources");
    if (!resources) return;
    std::vector<const TypeInfo*> known(types_.resources.size());
    std::ranges::transform(types_.resources, known.begin(), &detail::SceneResource::type);
    for (const json::Member& member : resources.members()) {
        // Throws if the name is repeated.
        resources.find(member.key.text());
        const TypeInfo* type = find_type_called(member.key, known, types_.renames, false);
        if (!type) {
            unknown_resources_.push_back(keep_unknown(member));
            continue;
        }
        resources_.push_back({*std::ranges::find(types_.resources, type, &detail::SceneResource::type),
                              type->schema().make()});
        if (read_value(member.value, type->schema(), resources_.back().value.get()))
            unknown_resources_.push_back({origin_, member, type});
    }
}

const std::vector<Entity>& SceneSpawner::spawn() {
    load_assets();
    tell_adapters(world_, origin_->entities, staged_);
    for (std::size_t i = 0; i < origin_->entities.size(); ++i)
        world_.commands().spawn_values(staged_.components_of(i));

    unknown_names_.merge(reader_.unknown_fields);
    if (!unknown_names_.empty()) {
        warn_once(
            fmt::format("this program does not know {}. They are kept for the next save. To load one, "
                        "call its module's setup function, register_component or register_scene_resource",
                        fmt::join(unknown_names_, ", ")));
    }
    if (!unnamed_assets_.empty()) {
        warn_once(fmt::format("python_assets has no name for {}, so those assets are null",
                              fmt::join(unnamed_assets_, ", ")));
    }
    return origin_->entities;
}

void SceneSpawner::set_resources() {
    for (const auto& [resource, value] : resources_) {
        resource.set(world_, value.get());
        types_.unknown_resources.erase(std::string(resource.type->schema().name));
    }
    for (const UnknownData& data : unknown_resources_)
        types_.unknown_resources[std::string(data.type ? data.type->schema().name : data.member.key.text())] =
            data;
    for (const UnknownData& data : unknown_members_)
        types_.unknown_members[std::string(data.member.key.text())] = data;
}

void SceneSpawner::warn_once(const std::string& message) {
    const auto [warning, is_new] =
        types_.warnings.insert(fmt::format("{}: {}", origin_->document->source(), message));
    if (is_new) log_warning(*warning);
}

} // namespace keel
