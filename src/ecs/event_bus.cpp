#include <keel/ecs/detail/event_bus.hpp>

#include <algorithm>

namespace keel::detail {

std::size_t EventLog::first_unread() const {
    std::size_t first = std::min(window, finished);
    for (const std::size_t* reader : readers) first = std::min(first, *reader);
    return first;
}

void EventLog::drop_what_was_read() {
    if (size() == 0) return;
    const std::size_t count = first_unread();
    erase(0, count);
    window -= count;
    finished -= count;
    tick_start -= std::min(count, tick_start);
    for (std::size_t* reader : readers) *reader -= count;
}

void EventLog::drop_all() {
    erase(0, size());
    window = finished = tick_start = 0;
    for (std::size_t* reader : readers) *reader = 0;
}

EventChannel& EventBus::open_channel(const TypeInfo& type, const EventLog& like) {
    return channels_.insert(
        type, std::make_unique<EventChannel>(EventChannel{&type, like.make_empty(), like.make_empty()}));
}

EventLog& EventBus::confirmed_log(const TypeInfo& type) {
    EventChannel& channel = *channels_.find(type);
    if (!channel.copied) {
        channel.confirmed = channel.render->make_empty();
        channel.copied = std::make_unique<EventCursor>(*channel.render);
    }
    return *channel.confirmed;
}

void EventBus::confirm_emitted() {
    for (const auto& channel : channels_.values()) {
        if (channel->copied)
            channel->confirmed->append(*channel->render, channel->copied->catch_up(),
                                       channel->render->size());
    }
}

void EventBus::pass_over_unconfirmed() {
    for (const auto& channel : channels_.values())
        if (channel->copied) channel->copied->catch_up();
}

void EventBus::begin_unconfirmed_tick() {
    confirm_emitted();
    for (const auto& channel : channels_.values()) channel->render->tick_start = channel->render->size();
}

template <class Visitor>
void EventBus::each_frame_log(Visitor visit) {
    for (const auto& channel : channels_.values()) {
        visit(*channel->render);
        if (channel->confirmed) visit(*channel->confirmed);
    }
}

void EventBus::open_frame() {
    if (std::exchange(is_frame_open_, true)) return;
    each_frame_log([](EventLog& log) {
        log.window = log.finished;
        log.drop_what_was_read();
    });
}

void EventBus::begin_tick(bool is_repeat) {
    open_frame();
    for (const auto& channel : channels_.values()) channel->simulation->drop_what_was_read();
    if (is_repeat || ++unrendered_ticks_ <= MAX_UNRENDERED_TICKS) return;

    unrendered_ticks_ = 1;
    each_frame_log([](EventLog& log) { log.drop_all(); });
}

void EventBus::end_tick() {
    for (const auto& channel : channels_.values()) {
        EventLog& log = *channel->simulation;
        log.window = log.finished = log.size();
    }
}

void EventBus::begin_render() {
    open_frame();
    confirm_emitted();
}

void EventBus::end_render() {
    pass_over_unconfirmed();
    each_frame_log([](EventLog& log) { log.finished = log.size(); });
    is_frame_open_ = false;
    unrendered_ticks_ = 0;
}

void EventBus::clear_windows() {
    open_frame();
    for (const auto& channel : channels_.values()) {
        channel->simulation->window = channel->simulation->size();
        channel->render->window = channel->render->size();
    }
}

void EventBus::skip_tick() {
    for (const auto& channel : channels_.values()) channel->simulation->drop_unfinished();
}

std::vector<SavedEvents> EventBus::save() const {
    std::vector<SavedEvents> saved;
    for (const auto& channel : channels_.values()) {
        const EventLog& log = *channel->simulation;
        const std::size_t first = log.first_unread();
        if (first == log.size()) continue;
        SavedEvents& kept = saved.emplace_back(SavedEvents{channel->type, log.make_empty(), {}});
        kept.log->append(log, first, log.size());
        kept.log->window = log.window - first;
        kept.log->finished = log.finished - first;
        for (const std::size_t* reader : log.readers) kept.readers.push_back(*reader - first);
    }
    return saved;
}

void EventBus::make_room_for(const std::vector<SavedEvents>& saved) {
    for (const SavedEvents& events : saved) {
        const EventChannel* channel = find(*events.type);
        (channel ? *channel : open_channel(*events.type, *events.log))
            .simulation->reserve(events.log->size());
    }
}

void EventBus::restore(const std::vector<SavedEvents>& saved) {
    for (const auto& channel : channels_.values()) channel->simulation->drop_all();
    for (const auto& [type, kept, positions] : saved) {
        EventLog& log = *find(*type)->simulation;
        log.append(*kept, 0, kept->size());
        log.window = kept->window;
        log.finished = kept->finished;
        // A reader that is newer than the snapshot starts where any new reader does.
        for (std::size_t index = 0; index < log.readers.size(); ++index)
            *log.readers[index] = index < positions.size() ? positions[index] : log.finished;
    }
}

EventCursor::EventCursor(EventLog& log) : log_(log), position_(log.finished) {
    log.readers.push_back(&position_);
}

EventCursor::~EventCursor() {
    std::erase(log_.readers, &position_);
}

} // namespace keel::detail
