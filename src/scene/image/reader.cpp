// An image becomes a snapshot, which is then restored. Whatever a restore takes for granted is checked here
// first: that each id is used once, that no table comes twice, and that no position lies outside its log.
#include "json/reader.hpp"

#include "../parent_cycles.hpp"
#include "assets/component_checks.hpp"
#include "ecs/snapshot_contents.hpp"
#include "known_types.hpp"
#include "scene/image_reader.hpp"
#include "scene/image_values.hpp"
#include "tables.hpp"

#include <keel/core/hash.hpp>
#include <keel/scene/world_image.hpp>
#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace keel {
namespace world_image {
namespace {

using detail::EntityTable;
using detail::SnapshotContents;

/// What lies between the first line and the checksum.
std::string_view checked_body(std::string_view image) {
    constexpr std::size_t CHECKSUM = sizeof(std::uint64_t);
    if (image.size() > MAX_BYTES) throw Error(fmt::format("it is over the limit of {} MiB", MAX_BYTES >> 20));
    const std::size_t line_end = image.substr(0, SIGNATURE.size() + 10).find('\n');
    const std::optional<int> version =
        image.starts_with(SIGNATURE) && line_end != std::string_view::npos
            ? json::parse_number<int>(image.substr(SIGNATURE.size(), line_end - SIGNATURE.size()))
            : std::nullopt;
    if (!version || *version < 1)
        throw Error(fmt::format("it does not begin with \"{}{}\"", SIGNATURE, WORLD_IMAGE_VERSION));
    if (*version > WORLD_IMAGE_VERSION) {
        throw Error(fmt::format("it has version {}, from a newer Keel; this one reads up to version {}",
                                *version, WORLD_IMAGE_VERSION));
    }
    const std::size_t end = std::max(image.size(), line_end + 1 + CHECKSUM) - CHECKSUM;
    if (ByteReader(image.substr(end)).fixed(CHECKSUM) != hash_text(image.substr(0, end)))
        throw Error("it is damaged or cut short, since its checksum does not match");
    return image.substr(line_end + 1, end - line_end - 1);
}

/// A stranger's text, fit for a message.
std::string as_quoted(std::string_view text) {
    constexpr std::size_t LONGEST = 300;
    return fmt::format("{:?}", text.substr(0, LONGEST));
}

template <class Read>
void naming(std::string_view type, Read read) {
    try {
        read();
    } catch (const Error& error) {
        throw Error(fmt::format("in {}: {}", type, error.what()));
    }
}

class ImageReader {
public:
    ImageReader(const World& world, std::string_view image)
        : world_(world), known_(world), in_(checked_body(image)) {}

    Snapshot read() {
        contents_->tick = in_.number();
        read_dead_ids();
        read_component_types();
        for (std::size_t left = in_.below(MAX_TABLES + 1, "the number of archetypes"); left > 0; --left)
            read_table();
        if (std::ranges::count(is_taken_, false) > 0) throw Error("an id is neither alive nor dead");
        check_for_cycles();
        for (std::size_t left = in_.count(); left > 0; --left) read_resource();
        for (std::size_t left = in_.count(); left > 0; --left) read_events();
        for (std::size_t left = in_.count(); left > 0; --left) read_kept();
        while (!in_.is_at_end()) read_backlog();
        check_engine_resources();
        return SnapshotContents::wrap(contents_);
    }

private:
    /// `schema_in` gives a type's schema, or null.
    template <class Type, class SchemaIn>
    const Type& read_type(std::string_view kind, const TypesByName<Type>& known, SchemaIn schema_in,
                          bool may_repeat = false) {
        const std::string_view name = in_.text();
        const std::string_view layout = in_.text();
        const Type* type = known.find(name);
        if (!type) {
            throw Error(fmt::format(
                known.has(name) ? fmt::runtime("this game has two kinds of {} called {}")
                                : fmt::runtime("it has the {} {}, which this game lacks or has not set up"),
                kind, as_quoted(name)));
        }
        if (!may_repeat && !seen_.emplace(kind, name).second)
            throw Error(fmt::format("it has the {} {} twice", kind, name));
        const SchemaRef schema = schema_in(*type);
        if (const std::string own = schema ? layout_of(schema()) : ""; !can_read_layout(layout, own))
            throw Error(fmt::format("its {} {} is {}, and this game's is {}", kind, name, as_quoted(layout),
                                    as_quoted(own)));
        return *type;
    }

    static void refuse_if(const std::string& obstacle, const TypeInfo& type) {
        if (!obstacle.empty()) throw Error(fmt::format("it cannot carry {}: {}", type.name, obstacle));
    }

    Entity read_entity() {
        const std::size_t id = in_.below(is_taken_.size(), "an entity's id");
        const std::size_t generation = in_.below(std::uint64_t{EntityTable::RETIRED} + 1, "a generation");
        if (is_taken_[id]) throw Error(fmt::format("the id {} is used twice", id));
        is_taken_[id] = true;
        return {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(generation)};
    }

    void read_dead_ids() {
        is_taken_.resize(in_.count() + 1);
        is_taken_[0] = true;
        std::vector<Entity> dead;
        for (std::size_t left = in_.count(); left > 0; --left) dead.push_back(read_entity());
        if (!std::ranges::is_sorted(dead)) throw Error("its dead ids are out of order");
        contents_->storage.ids = ids_with(is_taken_.size(), dead);
    }

    void read_component_types() {
        for (std::size_t left = in_.below(MAX_TYPES + 1, "the number of component types"); left > 0; --left) {
            const ComponentType& type =
                read_type("component", known_.components, std::mem_fn(&TypeInfo::schema));
            refuse_if(obstacle_to(type), type);
            types_.push_back(&type);
        }
    }

    void read_table() {
        std::vector<std::size_t> numbers(in_.below(types_.size() + 1, "the number of an archetype's types"));
        for (std::size_t& number : numbers) number = in_.below(types_.size(), "a type's number");
        if (std::ranges::adjacent_find(numbers, std::greater_equal()) != numbers.end())
            throw Error("an archetype's types are out of order");
        if (!tables_.insert(numbers).second) throw Error("an archetype comes twice");
        std::vector<const ComponentType*> types(numbers.size());
        std::ranges::transform(numbers, types.begin(), [&](std::size_t number) { return types_[number]; });

        std::vector<Entity> entities(in_.below(is_taken_.size(), "the number of an archetype's entities"));
        for (Entity& entity : entities) {
            entity = read_entity();
            if (entity.generation() == EntityTable::RETIRED)
                throw Error("a living entity has no generation left");
        }
        const auto rows =
            read_rows(types, entities, [this](Entity entity, const ComponentType& type, void* value) {
                detail::check_component(world_, entity, type, value);
            });
        contents_->storage.tables.push_back({std::move(types), rows});
    }

    template <class Check>
    std::shared_ptr<detail::Rows> read_rows(std::span<const ComponentType* const> types,
                                            std::span<const Entity> entities, Check check) {
        for (const ComponentType* type : types) table_bytes_ += std::uint64_t{type->size} * entities.size();
        if (table_bytes_ > MAX_TABLE_BYTES)
            throw Error(fmt::format("its components take more than {} MiB", MAX_TABLE_BYTES >> 20));

        auto rows = std::make_shared<detail::Rows>(types);
        append_default_rows(*rows, entities);
        for (const detail::Column& column : rows->columns().subspan(1)) {
            const ComponentType& type = *column.type;
            if (!type.schema) continue;
            naming(type.name, [&] {
                for (std::size_t row = 0; row < entities.size(); ++row) {
                    read_value(in_, type.schema(), column.at(row));
                    check(entities[row], type, column.at(row));
                }
            });
        }
        return rows;
    }

    void check_for_cycles() const {
        std::vector<ParentLink> links;
        for (const auto& [types, rows] : contents_->storage.tables) {
            const auto* parents = reinterpret_cast<const Parent*>(rows->data_of(component_type<Parent>));
            for (std::size_t row = 0; parents && row < rows->size(); ++row)
                links.push_back({rows->entities()[row], parents[row].entity});
        }
        if (const Entity looped = find_own_ancestor(std::move(links)))
            throw Error(fmt::format("{} is its own ancestor", to_string(looped)));
    }

    void read_resource() {
        const ResourceType& type = read_type("resource", known_.resources, std::mem_fn(&TypeInfo::schema));
        refuse_if(type.clone ? obstacle_to(type) : "it cannot be copied", type);
        BoxedValue value = type.schema().make();
        naming(type.name, [&] { read_value(in_, type.schema(), value.get()); });
        contents_->resources.push_back({&type, std::move(value)});
    }

    void read_events() {
        const detail::EventLog& like = read_type(
            "event", known_.events, [](const detail::EventLog& known) { return known.type().schema; });
        const TypeInfo& type = like.type();
        refuse_if(obstacle_to(type), type);
        detail::SavedEvents events{&type, like.make_empty(), {}};
        detail::EventLog& log = *events.log;
        naming(type.name, [&] {
            for (std::size_t left = in_.count(); left > 0; --left)
                read_value(in_, type.schema(), log.append_default());
            log.window = in_.below(log.size() + 1, "a position");
            log.finished = in_.below(log.size() + 1, "a position");
            // A pause drops the events after `finished`, so nothing may have passed that.
            for (std::size_t left = in_.count(); left > 0; --left)
                events.readers.push_back(in_.below(log.finished + 1, "a reader's position"));
            log.window = std::min(log.window, log.finished);
        });
        contents_->events.push_back(std::move(events));
    }

    void read_kept() {
        const detail::StateKeeper& keeper =
            read_type("state", known_.keepers, std::mem_fn(&detail::StateKeeper::schema));
        const Schema& schema = keeper.schema();
        BoxedValue value = schema.make();
        naming(schema.name, [&] {
            read_value(in_, schema, value.get());
            keeper.check(value.get());
        });
        contents_->kept.push_back({keeper.schema, std::move(value)});
    }

    /// They may be dead.
    std::vector<Entity> read_ascending_entities() {
        std::vector<Entity> entities(in_.count());
        for (Entity& entity : entities) {
            const auto id = static_cast<std::uint32_t>(in_.below(is_taken_.size(), "an entity's id"));
            entity = {id, static_cast<std::uint32_t>(in_.below(EntityTable::RETIRED, "a generation"))};
        }
        if (std::ranges::adjacent_find(entities, std::greater_equal()) != entities.end())
            throw Error("the entities that a system has yet to see are out of order");
        return entities;
    }

    void read_backlog() {
        using detail::WatchKind;
        if (contents_->backlogs.size() == MAX_BACKLOGS)
            throw Error(fmt::format("it has over {} uses of Changed, Added and Removed", MAX_BACKLOGS));
        detail::Backlog& backlog = contents_->backlogs.emplace_back();
        constexpr auto KINDS = static_cast<std::uint64_t>(WatchKind::Removed) + 1;
        backlog.kind = static_cast<WatchKind>(in_.below(KINDS, "a kind of change"));
        backlog.type = &read_type("component", known_.components, std::mem_fn(&TypeInfo::schema), true);
        backlog.fresh = read_ascending_entities();
        const std::vector<Entity> seen = read_ascending_entities();
        const bool has_values = backlog.kind == WatchKind::Changed && !seen.empty();
        if (has_values) refuse_if(obstacle_to(*backlog.type), *backlog.type);
        // These values are only ever compared, so any will do.
        backlog.seen = read_rows({&backlog.type, has_values ? 1U : 0U}, seen, [](const auto&...) {});
    }

    /// A restore would remove one that the image lacks, from under the module that counts on it.
    void check_engine_resources() const {
        for (const auto& [type, value] : world_.resources()) {
            if (type->is_local() || !type->name.starts_with("keel::") ||
                seen_.contains({"resource", name_in_image(*type)}))
                continue;
            throw Error(
                fmt::format("it lacks the resource {}, so its game was set up differently", type->name));
        }
    }

    const World& world_;
    KnownTypes known_;
    ByteReader in_;
    std::shared_ptr<SnapshotContents> contents_ = std::make_shared<SnapshotContents>();
    /// By id.
    std::vector<bool> is_taken_;
    /// By their numbers in the image.
    std::vector<const ComponentType*> types_;
    std::set<std::vector<std::size_t>> tables_;
    std::uint64_t table_bytes_ = 0;
    /// Each type's kind and name.
    std::set<std::pair<std::string_view, std::string>> seen_;
};

} // namespace

Snapshot read_snapshot(const World& world, std::string_view image) {
    try {
        return ImageReader(world, image).read();
    } catch (const Error& error) {
        throw Error(fmt::format("cannot load the world image: {}", error.what()));
    }
}

} // namespace world_image

void load_world_image(World& world, std::string_view image) {
    world.restore(world_image::read_snapshot(world, image), {.with_input = true});
}

} // namespace keel
