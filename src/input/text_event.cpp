#include <keel/input/input.hpp>
#include <keel/input/text_event.hpp>

namespace keel {
namespace {

void note_text_reader(const World& world) {
    if (const auto* input = world.get_resource<Input>()) input->request_text();
}

} // namespace

template <>
EventRange<TextEvent> World::read_events<TextEvent>() const {
    note_text_reader(*this);
    const detail::EventChannel* channel = state_->events.find(event_type<TextEvent>);
    if (!channel) return {};
    const auto& log = detail::log_of<TextEvent>(*channel, state_->activity == detail::Activity::Simulating);
    return EventRange<TextEvent>(log.from(log.window));
}

detail::Parameter<EventReader<TextEvent>>::Parameter(const Binding& binding)
    : cursor(log_of<TextEvent>(binding.world.events.channel<TextEvent>(), !is_render_phase(binding.phase))) {
    binding.access.event<const TextEvent>();
}

EventReader<TextEvent>& detail::Parameter<EventReader<TextEvent>>::get(World& world, float /*dt*/) {
    note_text_reader(world);
    const auto& log = static_cast<const TypedEventLog<TextEvent>&>(cursor.log());
    return reader = EventReader<TextEvent>(log.from(cursor.catch_up()));
}

} // namespace keel
