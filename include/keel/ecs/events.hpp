#pragma once

#include <keel/ecs/detail/event_bus.hpp>

#include <iterator>
#include <span>

namespace keel {

class World;

namespace detail {
/// An event type with a `static void keel_on_read(const World&)` is told each time that a system reads it.
template <class E>
void note_read([[maybe_unused]] const World& world) {
    if constexpr (requires { &E::keel_on_read; }) E::keel_on_read(world);
}
} // namespace detail

/// Events in the order of their emission. Emitting more leaves a range as it was; it is good until the next
/// tick or frame begins.
template <class E>
class EventRange {
    using Stored = detail::StoredEvent<E>;

public:
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = E;
        using reference = const E&;
        using pointer = const E*;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        explicit Iterator(const Stored* at) : at_(at) {}

        const E& operator*() const { return *operator->(); }
        const E* operator->() const {
            if constexpr (std::is_same_v<Stored, E>)
                return at_;
            else
                return at_->get();
        }
        Iterator& operator++() {
            ++at_;
            return *this;
        }
        Iterator operator++(int) { return Iterator(at_++); }
        bool operator==(const Iterator&) const = default;

    private:
        const Stored* at_ = nullptr;
    };
    using value_type = E;
    using const_iterator = Iterator;

    EventRange() = default;
    explicit EventRange(std::span<const Stored> events) : events_(events) {}

    Iterator begin() const { return Iterator(events_.data()); }
    Iterator end() const { return Iterator(events_.data() + events_.size()); }
    std::size_t size() const { return events_.size(); }
    bool empty() const { return events_.empty(); }
    const E& operator[](std::size_t index) const { return *Iterator(&events_[index]); }
    const E& front() const { return (*this)[0]; }
    const E& back() const { return (*this)[size() - 1]; }

private:
    std::span<const Stored> events_;
};

/// An EventRange whose type is known only at run time.
class EventValues {
public:
    explicit EventValues(const detail::EventLog& log) : log_(&log), first_(log.window), last_(log.size()) {}

    const TypeInfo& type() const { return log_->type(); }
    std::size_t size() const { return last_ - first_; }
    const void* operator[](std::size_t index) const { return log_->at(first_ + index); }

private:
    const detail::EventLog* log_;
    std::size_t first_;
    std::size_t last_;
};

/// A system parameter: the events emitted since this system last ran or was skipped, so it gets each one
/// once. Events emitted in render phases reach only render systems.
template <class E>
class EventReader : public EventRange<E> {
public:
    using EventRange<E>::EventRange;
};

/// For a render system: an EventReader that gets a tick's events only once no rollback can undo them, and
/// none of a tick that was undone. Where nothing is predicted, that is at once.
template <class E>
class ConfirmedEventReader : public EventRange<E> {
public:
    using EventRange<E>::EventRange;
};

/// A system parameter that emits events of one type.
template <class E>
class EventWriter {
public:
    EventWriter(const detail::EventChannel& channel, detail::Audience audience)
        : channel_(&channel), audience_(audience) {}

    void emit(E event) const {
        detail::check_outside_par_each("an event");
        detail::emit(*channel_, audience_, std::move(event));
    }

private:
    const detail::EventChannel* channel_;
    detail::Audience audience_;
};

} // namespace keel
