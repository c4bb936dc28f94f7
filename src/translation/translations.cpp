#include "expansion.hpp"
#include "state.hpp"

namespace keel {

const Translations::State& Translations::state_for(std::string_view call) const {
    state_->world->check_outside_simulation(call);
    return *state_;
}

const std::vector<Language>& Translations::languages() const {
    return state_for("Translations::languages").languages;
}

const std::string& Translations::language() const {
    return state_for("Translations::language").language;
}

const std::string& Translations::requested_language() const {
    return state_for("Translations::requested_language").requested;
}

bool Translations::is_right_to_left() const {
    return state_for("Translations::is_right_to_left").is_right_to_left;
}

std::uint64_t Translations::version() const {
    return state_for("Translations::version").version;
}

std::string Translations::translate(std::string_view text) const {
    std::string out;
    translate(text, false, out);
    return out;
}

void Translations::translate(std::string_view text, bool is_markup, std::string& out) const {
    const State& state = state_for("Translations::translate");
    translation::expand(text, {.catalogs = state.serving, .is_markup = is_markup, .isolates = true}, out);
}

} // namespace keel
