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
    template <class E>
    explicit InjectedType(Tag<E> /*type*/) noexcept
        : schema(schema_of<E>),
          emit([](World& world, const void* value) { world.emit(*static_cast<const E*>(value)); }),
          check([]([[maybe_unused]] const void* value) {
              if constexpr (requires { &E::keel_check; }) static_cast<const E*>(value)->keel_check();
          }),
          is_internal(requires { E::KEEL_IS_INTERNAL; }),
          next(std::exchange(first(), this)) {}

    static const InjectedType*& first();

    SchemaRef schema;
    void (*emit)(World& world, const void* value);
    /// Throws if the type has a `keel_check()` that refuses the value.
    void (*check)(const void* value);
    /// It is one of the engine's that is neither sent to other players nor taken from them.
    bool is_internal;
    const InjectedType* next;
};

template <class E>
inline const InjectedType injected_type{Tag<E>{}};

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
    /// With default values.
    explicit GameEvent(const detail::InjectedType& type) : type_(&type), value_(type.schema().make()) {}

    const detail::InjectedType& type() const { return *type_; }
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
    /// It is a tick of a match. Devices are out of its reach, and it waits for every background load.
    bool is_online = false;
    /// A world image that is loaded before the tick, as when joining a match.
    std::shared_ptr<const std::string> image{};
    /// Before the tick the world is saved as an image and loaded again, so that its solvers are as those of
    /// whoever else loads that image.
    bool rebuilds = false;
    /// The files of saved games that are loaded first of all, in a replay.
    std::vector<std::shared_ptr<const std::string>> saves{};
};

} // namespace keel
