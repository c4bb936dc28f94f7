#include "differences.hpp"

#include "scene/image_values.hpp"

namespace keel {

const ValueEditor* Differ::editor_of(const Schema& schema) const {
    for (const ValueEditor& editor : editors_)
        if (&editor.of() == &schema) return &editor;
    return nullptr;
}

bool Differ::write(json::Writer& out, const Schema& schema, const void* base, const void* value) {
    json::Text::Group object = out.open_object();
    for (const shape::Field& field : std::get<shape::Struct>(schema.shape).fields) {
        out.member_if_any(object, field.name,
                          [&] { return write_field(out, field.schema(), field.in(base), field.in(value)); });
    }
    out.close(object);
    return !object.is_empty;
}

bool Differ::write_field(json::Writer& out, const Schema& schema, const void* base, const void* value) {
    if (std::holds_alternative<shape::Struct>(schema.shape)) return write(out, schema, base, value);
    if (const ValueEditor* editor = editor_of(schema)) {
        const BoxedValue edits = editor->find(base, value);
        if (!edits) return false;
        json::Text::Group object = out.open_object();
        out.key(object, json::EDITS_KEY);
        out.write(editor->edits(), edits.get());
        out.close(object);
        return true;
    }
    of_base_.bytes.clear();
    of_value_.bytes.clear();
    world_image::write_value(of_base_, schema, base);
    world_image::write_value(of_value_, schema, value);
    if (of_base_.bytes == of_value_.bytes) return false;
    out.write(schema, value);
    return true;
}

void Differ::teach(json::Reader& reader) const {
    reader.apply_edits = [this](json::Value json, const Schema& schema, void* value) {
        const ValueEditor* editor = editor_of(schema);
        if (!editor) json.fail("this field cannot be edited");
        const BoxedValue edits = editor->edits().make();
        json::Reader().read(json, editor->edits(), edits.get());
        editor->apply(edits.get(), value);
    };
}

} // namespace keel
