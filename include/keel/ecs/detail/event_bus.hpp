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
    /// A log of the same type, with no events.
    virtual std::unique_ptr<EventLog> make_empty() const = 0;
    /// Adds events [first, last) of `other`, which has the same type.
    virtual void append(const EventLog& other, std::size_t first, std::size_t last) = 0;
    /// Adds a default event and returns it, or null if the type has no default.
    virtual void* append_default() = 0;
    virtual void reserve(std::size_t count) = 0;
    /// The first event that anything has yet to read.
    std::size_t first_unread() const;
    virtual const TypeInfo& type() const = 0;
    virtual const void* at(std::size_t index) const = 0;
    void drop_what_was_read();
    void drop_all();
    /// Drops the events that came after `finished`.
    void drop_unfinished() { truncate(finished); }
    void truncate(std::size_t count) { erase(count, size()); }

    /// Where `read_events` starts.
    std::size_t window = 0;
    /// The size when the last tick, or frame, ended.
    std::size_t finished = 0;
    /// The size when the last tick that was predicted or repeated began.
    std::size_t tick_start = 0;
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
    std::unique_ptr<EventLog> make_empty() const override { return std::make_unique<TypedEventLog>(); }
    void append(const EventLog& other, std::size_t first, std::size_t last) override {
        for (const Stored& event : static_cast<const TypedEventLog&>(other).from(first).first(last - first))
            push(event);
    }
    void* append_default() override {
        if constexpr (!std::is_default_constructible_v<E>) {
            return nullptr;
        } else if constexpr (std::is_same_v<Stored, E>) {
            return &events_.emplace_back();
        } else {
            const auto event = std::make_shared<E>();
            events_.push_back(event);
            return event.get();
        }
    }
    void reserve(std::size_t count) override { events_.reserve(count); }
    const TypeInfo& type() const override { return event_type<E>; }
    const void* at(std::size_t index) const override {
        if constexpr (std::is_same_v<Stored, E>)
            return &events_[index];
        else
            return events_[index].get();
    }
    std::span<const Stored> from(std::size_t first) const { return std::span(events_).subspan(first); }

    void push(const Stored& event) {
        if (events_.size() == events_.capacity()) [[unlikely]]
            grow();
        events_.push_back(event);
    }

private:
    void grow();
    void erase(std::size_t first, std::size_t last) override {
        events_.erase(events_.begin() + static_cast<std::ptrdiff_t>(first),
                      events_.begin() + static_cast<std::ptrdiff_t>(last));
        outgrown_.clear();
    }

    std::vector<Stored> events_;
    std::vector<std::vector<Stored>> outgrown_;
};

template <class E>
void TypedEventLog<E>::grow() {
    // A system may emit while it loops over events, so an outgrown buffer lives until the next erase.
    std::vector<Stored> larger;
    larger.reserve(events_.size() * 2 + 4);
    larger.assign(events_.begin(), events_.end());
    outgrown_.push_back(std::exchange(events_, std::move(larger)));
}

template <class E>
std::unique_ptr<EventLog> make_event_log() {
    return std::make_unique<TypedEventLog<E>>();
}

template <class E>
inline const ListedType listed_event{make_event_log<E>};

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

struct EventChannel {
    const TypeInfo* type = nullptr;
    std::unique_ptr<EventLog> simulation;
    std::unique_ptr<EventLog> render;
    /// Null until something reads it. It is cut into frames too, and copies from `render` what will stand.
    std::unique_ptr<EventLog> confirmed{};
    std::unique_ptr<EventCursor> copied{};
};

/// A simulation log in a snapshot, with the positions of its readers in the order of their making.
struct SavedEvents {
    const TypeInfo* type = nullptr;
    std::unique_ptr<EventLog> log;
    std::vector<std::size_t> readers;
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

    const std::vector<std::unique_ptr<EventChannel>>& channels() const { return channels_.values(); }

    template <class E>
    const EventChannel& channel() {
        if (const EventChannel* known = find(event_type<E>)) return *known;
        if constexpr (ReflectedStruct<E>) static_cast<void>(&listed_event<E>);
        return open_channel(event_type<E>, TypedEventLog<E>());
    }

    /// The channel must be open.
    EventLog& confirmed_log(const TypeInfo& type);
    /// All that the render logs have gained will stand.
    void confirm_emitted();
    void pass_over_unconfirmed();
    void begin_unconfirmed_tick();

    void begin_tick(bool is_repeat);
    void end_tick();
    void begin_render();
    void end_render();
    /// Empties what `read_events` shows. Readers keep their backlogs.
    void clear_windows();
    /// For a paused frame: the simulation never sees what was emitted since its last tick.
    void skip_tick();

    std::vector<SavedEvents> save() const;
    /// After this, `restore` needs no memory.
    void make_room_for(const std::vector<SavedEvents>& saved);
    void restore(const std::vector<SavedEvents>& saved);

private:
    EventChannel& open_channel(const TypeInfo& type, const EventLog& like);
    void open_frame();
    template <class Visitor>
    void each_frame_log(Visitor visit);

    DescriptorMap<TypeInfo, EventChannel> channels_;
    bool is_frame_open_ = false;
    int unrendered_ticks_ = 0;
};

} // namespace keel::detail
