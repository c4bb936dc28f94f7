#pragma once

#include <keel/ecs/world.hpp>
#include <keel/input/input_events.hpp>

#include <optional>
#include <vector>

namespace keel {

namespace detail {

/// A type that the program injects somewhere. A replay has only its name, and may need it before any code has
/// injected it, so these link themselves into a list before `main` starts. The list never changes after that.
struct InjectedType {
    InjectedType(SchemaRef schema_of_type, void (*emit_value)(World&, const void*)) noexcept;

    SchemaRef schema;
    void (*emit)(World& world, const void* value);
    const InjectedType* next;
};

template <class E>
inline const InjectedType injected_type{
    schema_of<E>, [](World& world, const void* value) { world.emit(*static_cast<const E*>(value)); }};

} // namespace detail

/// A game's own event, of any reflected type. Copies share one value.
class GameEvent {
public:
    template <ReflectedStruct E>
    static GameEvent of(E event) {
        static_assert(std::is_default_constructible_v<E>,
                      "an injected event needs a default constructor, so that it can be replayed");
        return {detail::injected_type<E>, std::make_shared<E>(std::move(event))};
    }
    /// With default values. Nothing if no code in this program injects a type of that name.
    static std::optional<GameEvent> named(std::string_view name);

    const Schema& schema() const { return type_->schema(); }
    void* value() { return value_.get(); }
    const void* value() const { return value_.get(); }
    void emit(World& world) const { type_->emit(world, value()); }

private:
    GameEvent(const detail::InjectedType& type, std::shared_ptr<void> value)
        : type_(&type), value_(std::move(value)) {}

    const detail::InjectedType* type_;
    std::shared_ptr<void> value_;
};

inline constexpr int MAX_PLAYERS = 8;

/// What one machine's inbox gives to one tick.
struct PlayerInput {
    struct FromDevice {
        DeviceEvent event{};
        bool is_from_pause = false;
    };

    std::vector<FromDevice> device_events{};
    std::vector<GameEvent> game_events{};
};

/// All that enters the simulation in one tick.
struct TickInput {
    /// Up to MAX_PLAYERS. Those who share a machine count as one, so offline there is only the first.
    std::vector<PlayerInput> players{};
    /// How many background loads arrive.
    std::size_t loads = 0;
};

} // namespace keel
