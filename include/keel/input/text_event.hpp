#pragma once

#include <keel/ecs/world.hpp>

#include <string>

namespace keel {

/// What the user typed, as UTF-8, after the layout and any input method.
struct TextEvent {
    std::string text{};
};
KEEL_REFLECT(keel::TextEvent, text)

// The window takes text only while something reads it, so both ways to read this event tell the inbox.

template <>
EventRange<TextEvent> World::read_events<TextEvent>() const;

template <>
struct detail::Parameter<EventReader<TextEvent>> {
    EventCursor cursor;
    EventReader<TextEvent> reader;

    explicit Parameter(const Binding& binding);
    EventReader<TextEvent>& get(World& world, float dt);
    void skip() { cursor.catch_up(); }
};

} // namespace keel
