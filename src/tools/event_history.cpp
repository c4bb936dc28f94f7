#include "event_history.hpp"

#include "values.hpp"
#include "widgets.hpp"

#include <keel/input/input_events.hpp>

namespace keel::tools {

EventHistory::EventHistory(World& world) : world_(world) {
    // Going back in time takes the later events with it.
    world.on_restore([this](World&) {
        if (world_.is_repeating()) return;
        std::erase_if(lines_, [&](const Line& line) { return line.tick > world_.tick_count(); });
    });
    // These come with nearly every frame.
    for (const TypeInfo* type : {&event_type<MouseMoveEvent>, &event_type<TouchEvent>, &event_type<ViewEvent>,
                                 &event_type<GamepadAxisEvent>})
        kinds_[type->name].is_listed = false;
}

void EventHistory::collect() {
    for (const EventValues& events : world_.events()) {
        const TypeInfo& type = events.type();
        Kind& kind = kinds_[type.name];
        kind.count += events.size();
        if (!kind.is_listed) continue;
        for (std::size_t i = events.size() - std::min(events.size(), MAX_OF_TYPE_PER_FRAME);
             i < events.size(); ++i) {
            const std::string fields = type.schema ? summary_of(type.schema(), events[i]) : "{}";
            lines_.push_front({world_.tick_count(), type.name, fields.substr(1, fields.size() - 2)});
        }
    }
    if (lines_.size() > MAX_LINES) lines_.resize(MAX_LINES);
}

void EventHistory::show_kinds() {
    for (auto& [name, kind] : kinds_) {
        if (kind.count == 0) continue;
        ImGui::PushID(&kind);
        if (ImGui::Checkbox(std::string(short_name(name)).c_str(), &kind.is_listed))
            std::erase_if(lines_, [type = name](const Line& line) { return line.type == type; });
        ImGui::SameLine();
        show_right(with_commas(kind.count));
        ImGui::PopID();
    }
}

void EventHistory::show() {
    show_kinds();
    if (lines_.empty()) return show_wrapped("Events are listed here while the inspector is open.");
    ImGui::Separator();
    ImGui::BeginChild("lines");
    show_rows_in_view(lines_.size(), [&](std::size_t index) {
        const Line& line = lines_[index];
        ImGui::BeginGroup();
        show_text(std::to_string(line.tick), palette::DIM);
        ImGui::SameLine();
        show_text(short_name(line.type), palette::BLUE);
        ImGui::SameLine();
        show_text(line.fields);
        ImGui::EndGroup();
        if (!line.fields.empty()) explain(line.fields);
    });
    ImGui::EndChild();
}

} // namespace keel::tools
