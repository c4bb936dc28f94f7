#include "input_codec.hpp"

#include "core/overloaded.hpp"
#include "net/words.hpp"
#include "roster.hpp"
#include "scene/image_values.hpp"

#include <keel/core/hash.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace keel::online {
namespace {

constexpr std::size_t CONTROL_KINDS = std::variant_size_v<ControlChange>;
/// Its square still fits a float.
constexpr double LARGEST_NUMBER = 1e9;

/// The field in which an event says whose it is, or null.
const shape::Field* sender_field(const Schema& schema) {
    for (const shape::Field& field : std::get<shape::Struct>(schema.shape).fields)
        if (field.name == "player" && std::holds_alternative<shape::Integer>(field.schema().shape))
            return &field;
    return nullptr;
}

void check_number(double number) {
    if (!(std::abs(number) <= LARGEST_NUMBER))
        throw Error(fmt::format("it holds the number {:g}, and the limit is {:g} either way", number,
                                LARGEST_NUMBER));
}

/// Throws for what is unfit. A local entity, such as a pressed button, is another on each machine, and
/// becomes null.
void make_fit(const Schema& schema, const void* value, bool is_key = false) {
    std::visit(Overloaded{
                   [&](shape::Float) { check_number(*static_cast<const float*>(value)); },
                   [&](shape::Double) { check_number(*static_cast<const double*>(value)); },
                   [&](shape::String) {
                       const auto& text = *static_cast<const std::string*>(value);
                       if (net::plain_lines(text, text.size()) != text)
                           throw Error("it holds text that is not UTF-8, or has control characters");
                   },
                   [&](const shape::Enum& choice) {
                       const auto& known = choice.enumerators;
                       if (!known.empty() && std::ranges::count(known, choice.number.get(value),
                                                                &shape::Enum::Enumerator::number) == 0)
                           throw Error(fmt::format("it holds a {} that has no name", schema.name));
                   },
                   [&](const shape::Reference& reference) {
                       if (reference.shared_id(value) == reference.get(value)) return;
                       if (is_key) throw Error("it has a local entity for a key");
                       reference.set(const_cast<void*>(value), 0);
                   },
                   [&](const shape::Struct& object) {
                       for (const shape::Field& field : object.fields)
                           make_fit(field.schema(), field.in(value), is_key);
                   },
                   [&](const shape::List& list) {
                       for (std::size_t index = 0; index < list.size(value); ++index)
                           make_fit(list.element(), list.at(value, index), is_key);
                   },
                   [&](const shape::Map& map) {
                       map.each(value, [&](const void* key, const void* mapped) {
                           make_fit(map.key(), key, true);
                           if (mapped) make_fit(map.mapped(), mapped, is_key);
                       });
                   },
                   [&](const shape::Optional& optional) {
                       if (const void* held = optional.get(value)) make_fit(optional.element(), held, is_key);
                   },
                   [&](const shape::Variant& variant) {
                       const auto& held = variant.alternatives.at(variant.index(value));
                       make_fit(held.schema(), held.get(value), is_key);
                   },
                   [](const auto&) {},
               },
               schema.shape);
}

std::string signature_of(const detail::InjectedType* type) {
    return std::string(type->schema().name) + world_image::layout_of(type->schema());
}

} // namespace

InputCodec::InputCodec(const std::optional<std::vector<SchemaRef>>& allowed) {
    for (const detail::InjectedType* type = detail::InjectedType::first(); type; type = type->next) {
        // Menus are the game's to show, so their events need no leave.
        const bool is_allowed = !allowed || std::ranges::count(*allowed, type->schema) > 0 ||
                                type->schema().name == "keel::UiMessage";
        if (is_allowed && !type->is_internal) types_.push_back(type);
    }
    std::ranges::stable_sort(types_, {}, signature_of);
}

std::string InputCodec::fingerprint() const {
    std::uint64_t hash = 0;
    for (const detail::InjectedType* type : types_) hash = hash_combine(hash, hash_text(signature_of(type)));
    return fmt::format("{} types, {:016x}", types_.size(), hash);
}

std::string InputCodec::encode(const GameEvent& event, int player) const {
    const Schema& schema = event.schema();
    const auto found = std::ranges::find(types_, &event.type());
    if (found == types_.end())
        throw Error(fmt::format("{} was injected in a match, but OnlineOptions::events does not list it",
                                schema.name));
    if (const shape::Field* field = sender_field(schema)) {
        const auto named =
            static_cast<int>(std::get<shape::Integer>(field->schema().shape).get(field->in(event.value())));
        if (named > 0 && named != player) {
            throw Error(
                fmt::format("player {} injected a {} whose `player` is {}. In a match that field says who "
                            "sent it, so give one that means anybody else another name",
                            player, schema.name, named));
        }
    }
    world_image::ByteWriter out;
    out.number(CONTROL_KINDS + static_cast<std::size_t>(found - types_.begin()));
    world_image::write_value(out, schema, event.value());
    return std::move(out.bytes);
}

std::vector<GameEvent> InputCodec::decode(std::string_view bytes, int player) const {
    std::vector<GameEvent> events;
    for (world_image::ByteReader in(bytes); !in.is_at_end();) {
        if (world_image::ByteReader(in).number() < CONTROL_KINDS) {
            ControlReport report{player};
            world_image::read_value(in, schema_of<ControlChange>(), &report.change);
            make_fit(schema_of<ControlChange>(), &report.change);
            events.push_back(GameEvent::of(report));
            continue;
        }
        GameEvent& event =
            events.emplace_back(*types_[in.below(CONTROL_KINDS + types_.size(), "a kind") - CONTROL_KINDS]);
        world_image::read_value(in, event.schema(), event.value());
        if (const shape::Field* field = sender_field(event.schema()))
            std::get<shape::Integer>(field->schema().shape)
                .set(field->in(event.value()), static_cast<std::uint64_t>(player));
        make_fit(event.schema(), event.value());
        event.type().check(event.value());
    }
    return events;
}

TickInput InputCodec::decode(const net::Tick& tick) const {
    TickInput input{.players = std::vector<PlayerInput>(1), .is_online = true};
    for (const auto& [player, bytes] : tick.inputs) {
        input.players.resize(std::max(input.players.size(), std::size_t{player} + 1));
        try {
            input.players[player].game_events = decode(bytes, player);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): an honest peer checks before it sends.
        }
    }
    if (!tick.roster.empty())
        input.players.front().game_events.push_back(GameEvent::of(Roster{tick.roster, tick.number == 1}));
    return input;
}

} // namespace keel::online
