#pragma once

#include <array>
#include <string_view>

namespace keel {

inline constexpr int TICKS_PER_SECOND = 60;
inline constexpr float FIXED_DT = 1.0F / TICKS_PER_SECOND;

/// The first three run once a tick, with FIXED_DT. The last three run once a frame, with the real elapsed
/// time.
enum class Phase { PreUpdate, Update, PostUpdate, PreRender, Render, PostRender };

inline constexpr std::array PHASES{Phase::PreUpdate, Phase::Update, Phase::PostUpdate,
                                   Phase::PreRender, Phase::Render, Phase::PostRender};

constexpr bool is_render_phase(Phase phase) {
    return phase >= Phase::PreRender;
}

constexpr std::string_view to_string(Phase phase) {
    constexpr std::array<std::string_view, PHASES.size()> names{"PreUpdate", "Update", "PostUpdate",
                                                                "PreRender", "Render", "PostRender"};
    return names.at(static_cast<std::size_t>(phase));
}

/// A fixed, named position in a phase, which one engine system fills. Places run by rank, and a game's
/// systems have rank 0, so the order of set-up calls never matters. A game can be `after` or `before` a place
/// whether or not anything fills it.
struct Place {
    std::string_view name;
    Phase phase = Phase::Update;
    int rank = 0;
};

} // namespace keel
