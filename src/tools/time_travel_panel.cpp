#include "timeline.hpp"
#include "widgets.hpp"

#include <fmt/core.h>

namespace keel::tools {
namespace {

void show_pace_buttons(Pace& pace, Timeline& timeline) {
    if (toggle_button(pace.paused ? "Resume###pause" : "Pause###pause", pace.paused, 72))
        pace.paused = !pace.paused;
    ImGui::SameLine();
    if (ImGui::Button("Step")) timeline.step();
    explain("Runs one tick from here");
    for (float gap = 14; const double scale : {0.1, 0.25, 0.5, 1.0, 2.0}) {
        ImGui::SameLine(0, std::exchange(gap, 2));
        if (toggle_button(fmt::format("{}×", scale).c_str(), pace.time_scale == scale))
            pace.time_scale = scale;
    }
}

/// A bar with a notch for each kept moment. Returns the tick under the cursor while it is held.
std::optional<std::uint64_t> show_scrubber(const Timeline& timeline, std::uint64_t shown) {
    const Vec2 size{std::max(ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeightWithSpacing(), 20.0F),
                    ImGui::GetFrameHeight()};
    ImGui::InvisibleButton("scrubber", im(size));
    const Vec2 corner = vec(ImGui::GetItemRectMin());
    const std::uint64_t first = timeline.moments().front().tick();
    const auto span = static_cast<float>(std::max(timeline.latest(), first + 1) - first);
    constexpr float MARGIN = 4;
    const float length = size.x - 2 * MARGIN;
    const auto x_of = [&](std::uint64_t tick) {
        return std::floor(corner.x + MARGIN +
                          static_cast<float>(std::max(tick, first) - first) / span * length);
    };

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(corner), im(corner + size), packed(palette::WELL), 3);
    float last_x = 0;
    for (const Timeline::Moment& moment : timeline.moments()) {
        const float x = x_of(moment.tick());
        if (std::exchange(last_x, x) == x) continue;
        list.AddRectFilled({x, corner.y + 6}, {x + 1, corner.y + size.y - 6},
                           packed(moment.tick() <= shown ? palette::BLUE : palette::HOVERED));
    }
    list.AddRectFilled({x_of(shown) - 2, corner.y}, {x_of(shown) + 3, corner.y + size.y},
                       packed(palette::TEXT), 2);

    if (!ImGui::IsItemActive()) return std::nullopt;
    const float along = std::clamp((ImGui::GetMousePos().x - corner.x - MARGIN) / length, 0.0F, 1.0F);
    return first + static_cast<std::uint64_t>(std::lround(along * span));
}

/// Returns the tick that the user asks for.
std::optional<std::uint64_t> show_history(const Timeline& timeline, std::uint64_t shown) {
    std::optional<std::uint64_t> wanted;
    const Vec2 square(ImGui::GetFrameHeight());
    ImGui::PushButtonRepeat(true);
    if (ImGui::Button("‹", im(square)) && shown > 0) wanted = shown - 1;
    ImGui::SameLine();
    if (const auto held = show_scrubber(timeline, shown)) wanted = held;
    ImGui::SameLine();
    if (ImGui::Button("›", im(square))) wanted = shown + 1;
    ImGui::PopButtonRepeat();
    return wanted;
}

double seconds_between(std::uint64_t earlier, std::uint64_t later) {
    return (static_cast<double>(later) - static_cast<double>(earlier)) / TICKS_PER_SECOND;
}

} // namespace

void show_time_travel(App& app, Timeline& timeline) {
    if (app.pace().is_online)
        return show_wrapped("A match keeps real time. Record it with --record, and travel in the replay.");
    show_pace_buttons(app.pace(), timeline);
    const std::uint64_t shown = timeline.shown();
    if (shown < timeline.latest()) {
        ImGui::SameLine();
        show_right(fmt::format("{:.2f} s {}", seconds_between(shown, timeline.latest()),
                               app.simulation().replay_steps() > 0 ? "to go" : "ago"),
                   palette::AMBER);
    }
    if (!timeline.problem().empty()) return show_wrapped("No history: " + timeline.problem(), palette::AMBER);
    if (timeline.moments().empty()) return show_wrapped("No tick has run yet.");

    const std::optional<std::uint64_t> wanted = show_history(timeline, shown);
    show_text(fmt::format("{:.1f} s in {} snapshots, {:.1f} MB",
                          seconds_between(timeline.moments().front().tick(), timeline.latest()),
                          with_commas(timeline.moments().size()),
                          static_cast<double>(timeline.bytes()) / (1 << 20)),
              palette::DIM);
    if (wanted) timeline.go_to(*wanted);
}

} // namespace keel::tools
