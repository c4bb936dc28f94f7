#include <keel/ecs/detail/event_bus.hpp>

#include <algorithm>

namespace keel::detail {

void EventLog::drop_what_was_read() {
    if (size() == 0) return;
    std::size_t count = std::min(window, finished);
    for (const std::size_t* reader : readers) count = std::min(count, *reader);
    erase(0, count);
    window -= count;
    finished -= count;
    for (std::size_t* reader : readers) *reader -= count;
}

void EventLog::drop_unfinished() {
    erase(finished, size());
}

void EventBus::open_frame() {
    if (std::exchange(is_frame_open_, true)) return;
    for (const auto& channel : channels_.values()) {
        channel->render->window = channel->render->finished;
        channel->render->drop_what_was_read();
    }
}

void EventBus::begin_tick() {
    open_frame();
    for (const auto& channel : channels_.values()) channel->simulation->drop_what_was_read();
    if (++unrendered_ticks_ <= MAX_UNRENDERED_TICKS) return;

    unrendered_ticks_ = 1;
    for (const auto& channel : channels_.values()) {
        EventLog& log = *channel->render;
        log.window = log.finished = log.size();
        for (std::size_t* reader : log.readers) *reader = log.size();
        log.drop_what_was_read();
    }
}

void EventBus::end_tick() {
    for (const auto& channel : channels_.values()) {
        EventLog& log = *channel->simulation;
        log.window = log.finished = log.size();
    }
}

void EventBus::begin_render() {
    open_frame();
}

void EventBus::end_render() {
    for (const auto& channel : channels_.values()) channel->render->finished = channel->render->size();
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

EventCursor::EventCursor(EventLog& log) : log_(log), position_(log.finished) {
    log.readers.push_back(&position_);
}

EventCursor::~EventCursor() {
    std::erase(log_.readers, &position_);
}

} // namespace keel::detail
