// Each event type has two logs. The simulation's is cut into ticks and the renderer's into frames, so what
// the simulation sees never depends on the frame rate.
#pragma once

#include <keel/ecs/detail/descriptor_map.hpp>
#include <keel/ecs/detail/workers.hpp>
#include <keel/ecs/type_info.hpp>

#include <memory>
#include <span>
#include <vector>

namespace keel::detail {

/// Both logs hold an event, and it may be move-only, so anything but plain data is shared between them.
template <class E>
using StoredEvent = std::conditional_t<std::is_trivially_copy_constructible_v<E> &&
                                           std::is_trivially_copy_assignable_v<E> && !std::is_same_v<E, bool>,
                                       E, std::shared_ptr<const E>>;

/// The positions in a log. An event is kept until all of them have passed it.
class EventLog {
public:
    EventLog() = default;
    EventLog(const EventLog&) = delete;
    EventLog& operator=(const EventLog&) = delete;
    virtual ~EventLog() = default;

    virtual std::size_t size() const = 0;
    void drop_what_was_read();
    /// Drops the events that came after `finished`.
    void drop_unfinished();

    /// Where `read_events` starts.
    std::size_t window = 0;
    /// The size when the last tick, or frame, ended.
    std::size_t finished = 0;
    /// Each reader's first unread event.
    std::vector<std::size_t*> readers;

private:
    virtual void erase(std::size_t first, std::size_t last) = 0;
};

template <class E>
class TypedEventLog final : public EventLog {
public:
    using Stored = StoredEvent<E>;

    std::size_t size() const override { return events_.size(); }
    std::span<const Stored> from(std::size_t first) const { return std::span(events_).subspan(first); }

    void push(const Stored& event) {
        if (events_.size() == events_.capacity()) [[unlikely]] {
            // A system may emit while it loops over events, so an outgrown buffer lives until the next erase.
            std::vector<Stored> larger;
            larger.reserve(events_.size() * 2 + 4);
            larger.assign(events_.begin(), events_.end());
            outgrown_.push_back(std::exchange(events_, std::move(larger)));
        }
        events_.push_back(event);
    }

private:
    void erase(std::size_t first, std::size_t last) override {
        events_.erase(events_.begin() + static_cast<std::ptrdiff_t>(first),
                      events_.begin() + static_cast<std::ptrdiff_t>(last));
        outgrown_.clear();
    }

    std::vector<Stored> events_;
    std::vector<std::vector<Stored>> outgrown_;
};

struct EventChannel {
    std::unique_ptr<EventLog> simulation;
    std::unique_ptr<EventLog> render;
};

enum class Audience { Both, Simulation, Render };

template <class E>
TypedEventLog<E>& log_of(const EventChannel& channel, bool is_simulation) {
    return static_cast<TypedEventLog<E>&>(is_simulation ? *channel.simulation : *channel.render);
}

template <class E>
void emit(const EventChannel& channel, Audience audience, E&& event) {
    const StoredEvent<E> stored = [&] {
        if constexpr (std::is_same_v<StoredEvent<E>, E>)
            return event;
        else
            return std::make_shared<const E>(std::forward<E>(event));
    }();
    if (audience != Audience::Render) log_of<E>(channel, true).push(stored);
    if (audience != Audience::Simulation) log_of<E>(channel, false).push(stored);
}

class EventBus {
public:
    /// When a loop only ever runs ticks, render readers count as skipped after this many.
    static constexpr int MAX_UNRENDERED_TICKS = 600;

    const EventChannel* find(const TypeInfo& type) const { return channels_.find(type); }

    template <class E>
    const EventChannel& channel() {
        if (const EventChannel* known = find(event_type<E>)) return *known;
        return channels_.insert(
            event_type<E>, std::make_unique<EventChannel>(EventChannel{
                               std::make_unique<TypedEventLog<E>>(), std::make_unique<TypedEventLog<E>>()}));
    }

    void begin_tick();
    void end_tick();
    void begin_render();
    void end_render();
    /// Empties what `read_events` shows. Readers keep their backlogs.
    void clear_windows();
    /// For a paused frame: the simulation never sees what was emitted since its last tick.
    void skip_tick();

private:
    void open_frame();

    DescriptorMap<TypeInfo, EventChannel> channels_;
    bool is_frame_open_ = false;
    int unrendered_ticks_ = 0;
};

/// One reader's position in a log, registered for as long as it lives.
class EventCursor {
public:
    explicit EventCursor(EventLog& log);
    EventCursor(const EventCursor&) = delete;
    EventCursor& operator=(const EventCursor&) = delete;
    ~EventCursor();

    const EventLog& log() const { return log_; }
    /// Moves to the end, and returns the position that it had.
    std::size_t catch_up() { return std::exchange(position_, log_.size()); }

private:
    EventLog& log_;
    std::size_t position_;
};

} // namespace keel::detail
