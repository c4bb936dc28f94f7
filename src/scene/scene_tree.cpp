#include "scene_tree.hpp"

#include "assets/registry.hpp"
#include "json/names.hpp"
#include "scene/scene_types.hpp"

#include <keel/transform/hierarchy.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace keel {
namespace {

/// Nearly always plain digits, which need no Reader.
std::int64_t read_id(const json::Value& id) {
    const auto plain = id.is(json::Kind::Number) ? json::parse_number<std::int64_t>(id.text()) : std::nullopt;
    return plain ? *plain : id.as<std::int64_t>();
}

const detail::SceneFile* loaded_file(const World& world, const std::string& asset) {
    const Assets& assets = world.resource<Assets>();
    const Scene* scene = assets.get(Handle<Scene>{detail::AssetName::parse(asset).id()});
    return scene ? detail::SceneFile::of(*scene).get() : nullptr;
}

/// Marks the descendants of those that are marked.
void spread_down(std::span<const std::size_t> parents, std::vector<bool>& marks) {
    std::vector<bool> is_settled = marks;
    std::vector<std::size_t> climbed;
    for (std::size_t at = 0, start = 0; start < parents.size(); at = ++start) {
        for (climbed.clear(); at != NO_PART && !is_settled[at]; at = parents[at]) {
            is_settled[at] = true;
            climbed.push_back(at);
        }
        for (const std::size_t part : climbed) marks[part] = at != NO_PART && marks[at];
    }
}

} // namespace

class SceneTree::Builder {
public:
    Builder(World& world, const detail::SceneFile& outermost) : world_(world), outermost_(outermost) {}

    std::shared_ptr<SceneTree> build(const detail::SceneFile& file) {
        auto tree = std::make_shared<SceneTree>();
        tree->document_ = file.document;
        tree->version_ = file.document->root()["version"].as<int>();
        read_ids(*tree);
        open_.push_back(&file);
        for (std::size_t part = 0;
             part < tree->entities_.size() && tree->version_ >= FIRST_VERSION_WITH_PREFABS; ++part) {
            const json::Value entity = tree->entities_[part];
            if (const json::Value prefab = entity.find("prefab"))
                nest(*tree, part, prefab);
            else if (const json::Value overrides = entity.find("overrides"))
                overrides.fail(R"(only an entity with a "prefab" has overrides)");
        }
        open_.pop_back();
        return tree;
    }

    std::map<std::string, std::shared_ptr<const SceneTree>> prefabs;

private:
    static void read_ids(SceneTree& tree) {
        // Zero for none. They are gathered first because each pass over a large document waits for memory.
        std::vector<std::int64_t> ids;
        for (const json::Value entity : tree.document_->root()["entities"].elements()) {
            const json::Value given = entity.find("id");
            ids.push_back(given ? read_id(given) : 0);
            if (given && ids.back() <= 0) given.fail_expecting("an id of 1 or more");
            tree.entities_.push_back(entity);
        }
        tree.has_id_in_place_.resize(ids.size());
        for (std::size_t part = 0; part < ids.size(); ++part) {
            const std::int64_t id = ids[part];
            if (id == 0) continue;
            if (tree.find(id) != NO_PART)
                tree.entities_[part]["id"].fail(fmt::format("two entities have the id {}", id));
            if (std::cmp_equal(id, part + 1))
                tree.has_id_in_place_[part] = true;
            else
                tree.moved_ids_[id] = part;
        }
    }

    std::string load(const SceneTree& tree, json::Value prefab) {
        detail::AssetRegistry& registry = world_.ensure_resource<Assets>().registry();
        detail::AssetRequest request{.name = detail::AssetName::parse(prefab.string()),
                                     .type = &detail::asset_type<Scene>};
        registry.register_type(*request.type);
        request.name = registry.name_in_scene(tree.document_->source(), request);
        detail::Loan* loan =
            outermost_.asset.empty() ? nullptr : &registry.loan_to(outermost_.document->source());
        try {
            registry.load(request, detail::LoadMode::NowOrThrow, loan);
        } catch (const Error& error) {
            prefab.fail(error.what());
        }
        return request.name.text();
    }

    void refuse_if_open(const detail::SceneFile& file, json::Value prefab) const {
        const auto is_same = [&](const detail::SceneFile* other) {
            return std::filesystem::path(other->document->source()).lexically_normal() ==
                   std::filesystem::path(file.document->source()).lexically_normal();
        };
        std::vector<std::string> names;
        for (auto at = std::ranges::find_if(open_, is_same); at != open_.end(); ++at)
            names.push_back(names.empty() ? file.asset : (*at)->asset);
        if (!names.empty())
            prefab.fail(
                fmt::format("prefabs make a cycle: {} holds {}", fmt::join(names, " holds "), file.asset));
        if (open_.size() > MAX_DEPTH)
            prefab.fail(fmt::format("prefabs are nested more than {} deep", MAX_DEPTH));
    }

    std::shared_ptr<const SceneTree> tree_of(const std::string& asset, json::Value prefab) {
        if (const auto known = prefabs.find(asset); known != prefabs.end()) return known->second;
        const detail::SceneFile* file = loaded_file(world_, asset);
        if (!file) prefab.fail("that scene is empty");
        // One that was made in code has no name of its own.
        const detail::SceneFile named{file->document, asset};
        refuse_if_open(named, prefab);
        const std::shared_ptr<const SceneTree> tree = build(named);
        if (tree->version_ == 1)
            prefab.fail("a file of Python Keel's cannot be a prefab: load it and save it first");
        return prefabs[asset] = tree;
    }

    void nest(SceneTree& tree, std::size_t part, json::Value prefab) {
        Nested nested{part, load(tree, prefab)};
        nested.tree = tree_of(nested.asset, prefab);
        const SceneTree& inner = *nested.tree;
        parts_added_ += inner.size();
        if (parts_added_ > MAX_NESTED_PARTS)
            prefab.fail(fmt::format("prefabs add more than {} entities to this scene", MAX_NESTED_PARTS));
        nested.root = inner.single_root();

        const std::vector<json::Value> overrides = read_overrides(tree, nested);
        std::vector<bool> is_removed(inner.size());
        for (std::size_t at = 0; at < inner.size(); ++at) is_removed[at] = overrides[at].is(json::Kind::Null);
        if (std::ranges::count(is_removed, true) > 0) {
            std::vector<std::size_t> parents = inner.parents();
            for (std::size_t at = 0; at < inner.size(); ++at)
                if (overrides[at].find(schema_of<Parent>().name)) parents[at] = NO_PART;
            spread_down(parents, is_removed);
        }
        for (std::size_t at = 0; at < inner.size(); ++at) {
            nested.places.push_back(at == nested.root ? part : is_removed[at] ? NO_PART : tree.size());
            if (at != nested.root && !is_removed[at])
                tree.inherited_.push_back({tree.nested_.size(), at, overrides[at]});
        }
        tree.nested_.push_back(std::move(nested));
    }

    /// By the prefab's parts.
    std::vector<json::Value> read_overrides(const SceneTree& tree, const Nested& nested) const {
        std::vector<json::Value> found(nested.tree->size());
        const json::Value overrides = tree.entities_[nested.part].find("overrides");
        if (!overrides) return found;
        for (const auto& [path, components] : overrides.members()) {
            const std::size_t inner = nested.tree->find_path(path.text());
            if (inner == NO_PART) {
                // An edit of a prefab must not break the levels that hold it.
                scene_types_of(world_).warn_once(
                    tree.document_->source(), fmt::format("{} has no entity {}, so its overrides do nothing",
                                                          nested.asset, path.text()));
                continue;
            }
            if (inner == nested.root)
                path.fail(R"(that is the prefab's root, whose overrides go in "components")");
            if (found[inner]) path.fail("it is given twice");
            found[inner] =
                components.is(json::Kind::Null) ? components : components.expect(json::Kind::Object);
        }
        return found;
    }

    World& world_;
    const detail::SceneFile& outermost_;
    /// Outermost first.
    std::vector<const detail::SceneFile*> open_;
    std::size_t parts_added_ = 0;
};

std::shared_ptr<const SceneTree> SceneTree::of(World& world, const detail::SceneFile& file) {
    Builder builder(world, file);
    const std::shared_ptr<SceneTree> tree = builder.build(file);
    tree->prefabs_ = std::move(builder.prefabs);
    return tree;
}

const SceneTree::Nested* SceneTree::nested_at(std::size_t part) const {
    const auto found = std::ranges::lower_bound(nested_, part, {}, &Nested::part);
    return found != nested_.end() && found->part == part ? &*found : nullptr;
}

SceneTree::Source SceneTree::source_of(std::size_t part) const {
    if (part >= entities_.size()) {
        const Inherited& from = inherited_[part - entities_.size()];
        return {&nested_[from.nested], from.inner, from.overrides};
    }
    const Nested* nested = nested_at(part);
    if (!nested) return {.components = entities_[part]["components"]};
    return {nested->root == NO_PART ? nullptr : nested, nested->root, entities_[part].find("components")};
}

std::size_t SceneTree::find(std::int64_t id) const {
    const auto place = static_cast<std::uint64_t>(id) - 1;
    if (place < has_id_in_place_.size() && has_id_in_place_[static_cast<std::size_t>(place)])
        return static_cast<std::size_t>(place);
    const auto found = moved_ids_.find(id);
    return found == moved_ids_.end() ? NO_PART : found->second;
}

std::size_t SceneTree::find_path(std::string_view path) const {
    const std::size_t slash = path.find('/');
    const std::size_t part = find(json::parse_number<std::int64_t>(path.substr(0, slash)).value_or(0));
    if (slash == std::string_view::npos || part == NO_PART) return part;
    const Nested* nested = nested_at(part);
    const std::size_t inner = nested ? nested->tree->find_path(path.substr(slash + 1)) : NO_PART;
    return inner == NO_PART ? NO_PART : nested->places[inner];
}

std::size_t SceneTree::find_referred(json::Value reference) const {
    const json::Value id = reference.is(json::Kind::Number) ? reference : reference.find(json::ENTITY_KEY);
    if (!id) reference.fail_expecting(R"(null, or an entity such as {"$entity": 1})");
    const bool is_path = id.is(json::Kind::String) && version_ >= FIRST_VERSION_WITH_PREFABS;
    return is_path ? find_path(id.text()) : find(read_id(id));
}

std::vector<std::size_t> SceneTree::parents() const {
    std::vector<std::size_t> found(size(), NO_PART);
    for (const Nested& nested : nested_) {
        const std::vector<std::size_t> inner = nested.tree->parents();
        for (std::size_t at = 0; at < inner.size(); ++at) {
            if (at != nested.root && nested.places[at] != NO_PART)
                found[nested.places[at]] = inner[at] == NO_PART ? nested.part : nested.places[inner[at]];
        }
    }
    for (std::size_t part = 0; part < size(); ++part) {
        const json::Value parent = source_of(part).components.find(schema_of<Parent>().name).find("entity");
        if (parent) found[part] = parent.is(json::Kind::Null) ? NO_PART : find_referred(parent);
    }
    return found;
}

std::size_t SceneTree::single_root() const {
    const std::vector<std::size_t> above = parents();
    if (std::ranges::count(above, NO_PART) != 1) return NO_PART;
    return static_cast<std::size_t>(std::ranges::find(above, NO_PART) - above.begin());
}

std::vector<std::string> SceneTree::keys() const {
    std::vector<std::string> found;
    found.reserve(size());
    for (std::size_t without_id = 0; const json::Value entity : entities_) {
        const json::Value id = entity.find("id");
        found.push_back(id ? std::to_string(read_id(id)) : fmt::format("#{}", ++without_id));
    }
    found.resize(size());
    for (const Nested& nested : nested_) {
        const std::vector<std::string> inner = nested.tree->keys();
        for (std::size_t at = 0; at < inner.size(); ++at) {
            if (at != nested.root && nested.places[at] != NO_PART)
                found[nested.places[at]] = fmt::format("{}/{}", found[nested.part], inner[at]);
        }
    }
    return found;
}

bool SceneTree::is_current(const World& world) const {
    return std::ranges::all_of(prefabs_, [&](const auto& prefab) {
        const detail::SceneFile* file = loaded_file(world, prefab.first);
        return file && file->document == prefab.second->document_;
    });
}

Entity SceneOrigin::find(std::int64_t id) const {
    if (!tree) return Entity::from_bits(static_cast<std::uint64_t>(id));
    const std::size_t part = tree->find(id);
    return part == NO_PART ? NULL_ENTITY : entities[part];
}

} // namespace keel
