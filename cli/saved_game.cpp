#include "saved_game.hpp"

#include "json/writer.hpp"
#include "scene/save_hooks.hpp"

#include <keel/assets/files.hpp>

namespace keel::cli {
namespace {

std::vector<Entity> entities_of(json::Value table, std::size_t most) {
    return from_runs(table["entities"].as<std::vector<std::int64_t>>(), most);
}

void write_table(json::Writer& out, json::Text::Group& list, json::Value table) {
    std::vector<std::pair<json::Value, json::Children<json::Value>>> columns;
    for (const auto& [name, values] : table["components"].members())
        columns.emplace_back(name, values.is(json::Kind::Array) ? values.elements()
                                                                : json::Children<json::Value>());
    for (const Entity entity : entities_of(table, MAX_SAVED_ENTITIES)) {
        out.item(list);
        auto object = out.open_object(true);
        out.key(object, "id");
        out.number(entity.bits());
        out.key(object, "components");
        auto components = out.open_object(true);
        for (auto& [name, values] : columns) {
            const json::Value value = values.take();
            out.key(components, name.text());
            value ? out.copy(value) : out.raw("null");
        }
        out.close(components);
        out.close(object);
    }
}

} // namespace

SavedGame::SavedGame(const std::filesystem::path& path) {
    const std::string bytes = read_whole_file(path);
    const saves::SaveFile file(bytes);
    header_ = file.header;
    for (const json::Value table :
         world_.emplace(file.unpack_world(), "its world").root()["tables"].elements()) {
        const std::size_t count = entities_of(table, MAX_SAVED_ENTITIES - entity_count_).size();
        entity_count_ += count;
        for (const auto& [name, values] : table["components"].members()) {
            if (!values.is(json::Kind::Null) && values.elements().count() != count)
                values.fail("it does not have one value for each entity");
        }
    }
}

std::string SavedGame::as_json() const {
    json::Writer out;
    auto root = out.open_object(true);
    out.key(root, "header");
    out.write(schema_of<saves::Header>(), &header_);
    for (const auto& [name, value] : world_->root().members()) {
        const bool is_tables = name.text() == "tables";
        out.key(root, is_tables ? "entities" : name.text());
        if (value.is(json::Kind::Object)) {
            auto object = out.open_object(true);
            for (const json::Member& member : value.members()) out.copy_member(object, member);
            out.close(object);
        } else if (is_tables) {
            auto list = out.open_array(true);
            for (const json::Value table : value.elements()) write_table(out, list, table);
            out.close(list);
        } else {
            out.copy(value);
        }
    }
    out.close(root);
    return out.cut();
}

} // namespace keel::cli
