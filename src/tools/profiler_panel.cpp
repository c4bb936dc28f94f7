#include "profiler_panel.hpp"

#include "widgets.hpp"

#include <fmt/core.h>

namespace keel::tools {
namespace {

constexpr Milliseconds TICK_LENGTH{1000.0 / TICKS_PER_SECOND};

Color color_of(Phase phase) {
    return is_render_phase(phase) ? palette::GREEN : palette::BLUE;
}

Milliseconds length_of(const FrameProfile& frame) {
    return frame.end - frame.start;
}

/// Takes the window's width, and returns where it is.
Rect show_well(const char* id, float height) {
    const Vec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), height};
    ImGui::InvisibleButton(id, im(size));
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              packed(palette::WELL), 3);
    return {vec(ImGui::GetItemRectMin()), size};
}

void show_frame_summary(const FrameProfile& frame) {
    show_legend(palette::BLUE, fmt::format("{} tick{} {:.2f}", frame.ticks, frame.ticks == 1 ? "" : "s",
                                           frame.simulation.count()));
    ImGui::SameLine(0, 12);
    show_legend(palette::GREEN, fmt::format("render {:.2f}", frame.render.count()));
    ImGui::SameLine(0, 12);
    show_legend(palette::HOVERED,
                fmt::format("other {:.2f}", (length_of(frame) - frame.simulation - frame.render).count()));
    explain("Showing the frame, waiting for the display, and these panels");
}

void show_counts(const FrameProfile& frame) {
    std::string line;
    for (const auto& [name, count] : frame.counts)
        line += fmt::format("{}{} {}", line.empty() ? "" : "  ·  ", with_commas(count), name);
    show_wrapped(line, palette::TEXT);
}

/// One lane a thread, with a block for each system that ran on it.
void show_threads(const FrameProfile& frame, const std::vector<SystemProfile>& systems) {
    const float lane = ImGui::GetFrameHeight();
    const int lanes = std::ranges::max(frame.timings, {}, &Timing::thread).thread + 1;
    const Rect area = show_well("threads", lane * static_cast<float>(lanes) + 2);
    const Timing::Clock::time_point start = std::ranges::min(frame.timings, {}, &Timing::start).start;
    const Milliseconds span = std::max<Milliseconds>(frame.end - start, Milliseconds(1e-3));
    constexpr float LABEL_WIDTH = 22;
    const auto x_of = [&](Timing::Clock::time_point time) {
        return area.position.x + LABEL_WIDTH +
               static_cast<float>((time - start) / span) * (area.size.x - LABEL_WIDTH - 2);
    };
    const auto top_of = [&](int thread) { return area.position.y + 2 + lane * static_cast<float>(thread); };

    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int thread = 0; thread < lanes; ++thread)
        list.AddText({area.position.x + 5, top_of(thread) + 2}, packed(palette::DIM),
                     std::to_string(thread).c_str());
    std::string hovered;
    for (const Timing& timing : frame.timings) {
        if (timing.kind == Timing::Kind::Phase) continue;
        const auto system = std::ranges::find(systems, timing.system, &SystemProfile::system);
        const std::string name = system != systems.end() ? system->name : "flush";
        const ImVec4 block{x_of(timing.start), top_of(timing.thread),
                           std::max(x_of(timing.end) - 1, x_of(timing.start) + 1),
                           top_of(timing.thread) + lane - 2};
        list.AddRectFilled({block.x, block.y}, {block.z, block.w}, packed(color_of(timing.phase)));
        if (block.z - block.x > 24)
            list.AddText(nullptr, 0, {block.x + 3, block.y + 2}, packed(palette::WELL), name.c_str(), nullptr,
                         0, &block);
        if (ImGui::IsMouseHoveringRect({block.x, block.y}, {block.z + 1, block.w}))
            hovered = fmt::format("{}: {:.3f} ms on thread {}", name,
                                  Milliseconds(timing.end - timing.start).count(), timing.thread);
    }
    if (!hovered.empty()) explain(hovered);
}

void show_time_row(std::string_view name, const TimeStats& time, Color color) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    show_text(name, color);
    for (const Milliseconds figure : {time.last, time.mean, time.min, time.max}) {
        ImGui::TableNextColumn();
        show_right(time.runs > 0 ? fmt::format("{:.3f}", figure.count()) : "-",
                   figure.count() < 0.01 ? palette::DIM : color);
    }
}

void show_system_row(const SystemProfile& system) {
    show_time_row(system.name, system.time, palette::TEXT);
    ImGui::TableNextColumn();
    show_right(std::to_string(system.thread));
}

} // namespace

void ProfilerPanel::set_open(bool is_open) {
    auto& profiler = world_.ensure_resource<Profiler>(world_.scheduler());
    if (is_open) was_enabled_ = profiler.is_enabled();
    if (is_open && !was_enabled_) profiler.clear();
    profiler.set_enabled(is_open || was_enabled_);
    held_.reset();
}

void ProfilerPanel::show() {
    auto& profiler = world_.resource<Profiler>();
    if (profiler.is_enabled() || held_ >= profiler.frames().size()) held_.reset();
    if (profiler.frames().empty()) return show_wrapped("No frame has been timed yet.");

    const TimeStats frame_time = profiler.frame_time();
    if (toggle_button("Hold", !profiler.is_enabled())) profiler.set_enabled(!profiler.is_enabled());
    explain("Keeps these frames to look at. A click in the graph does too.");
    ImGui::SameLine();
    if (toggle_button("Slowest first", is_slowest_first_)) is_slowest_first_ = !is_slowest_first_;
    ImGui::SameLine();
    show_right(fmt::format("{:.1f} ms, at worst {:.1f}", frame_time.mean.count(), frame_time.max.count()),
               palette::TEXT);

    show_graph(profiler);
    const FrameProfile& frame = held_ ? profiler.frames()[*held_] : profiler.frames().back();
    show_frame_summary(frame);
    show_counts(frame);
    show_threads(frame, profiler.systems());
    show_systems(profiler);
}

void ProfilerPanel::show_graph(Profiler& profiler) {
    const std::deque<FrameProfile>& frames = profiler.frames();
    const Rect area = show_well("graph", 72);
    // Doubling keeps the scale still, and one stall from flattening the rest.
    Milliseconds top = TICK_LENGTH * 1.25;
    for (const Milliseconds mean = profiler.frame_time().mean; top < mean * 1.2;) top *= 2;
    const float bottom = area.position.y + area.size.y;
    const auto y_of = [&](Milliseconds time) {
        return bottom - static_cast<float>(std::min(time / top, 1.0)) * area.size.y;
    };
    const float step = area.size.x / Profiler::MAX_FRAMES;
    const float left = area.position.x + area.size.x - step * static_cast<float>(frames.size());

    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const FrameProfile& frame = frames[index];
        const float x = left + step * static_cast<float>(index);
        const auto bar = [&](Milliseconds time, Color color) {
            list.AddRectFilled({x, y_of(time)}, {x + step, bottom}, packed(color));
        };
        bar(length_of(frame), palette::HOVERED);
        bar(frame.simulation + frame.render, palette::GREEN);
        bar(frame.simulation, palette::BLUE);
        if (held_ == index) bar(top, palette::TEXT);
    }
    const float line = std::floor(y_of(TICK_LENGTH));
    list.AddLine({area.position.x, line}, {area.position.x + area.size.x, line},
                 packed(palette::AMBER.with_alpha(0.6F)));
    list.AddText({area.position.x + 4, line - ImGui::GetTextLineHeight()}, packed(palette::AMBER), "16.7 ms");

    if (!ImGui::IsItemActive()) return;
    held_ = static_cast<std::size_t>(
        std::clamp((ImGui::GetMousePos().x - left) / step, 0.0F, static_cast<float>(frames.size() - 1)));
    profiler.set_enabled(false);
}

void ProfilerPanel::show_systems(const Profiler& profiler) const {
    constexpr std::array HEADINGS{"last", "mean", "min", "max", "thr."};
    if (!ImGui::BeginTable("systems", HEADINGS.size() + 1, ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("system", ImGuiTableColumnFlags_WidthStretch);
    for (const char* heading : HEADINGS)
        ImGui::TableSetupColumn(heading, ImGuiTableColumnFlags_WidthFixed,
                                width_of(heading == HEADINGS.back() ? heading : "00.000"));
    ImGui::TableNextColumn();
    show_text("milliseconds", palette::DIM);
    for (const char* heading : HEADINGS) {
        ImGui::TableNextColumn();
        show_right(heading);
    }

    std::vector<SystemProfile> systems = profiler.systems();
    if (is_slowest_first_) {
        std::ranges::stable_sort(systems, std::greater{},
                                 [](const SystemProfile& system) { return system.time.mean; });
        std::ranges::for_each(systems, show_system_row);
        return ImGui::EndTable();
    }
    const auto show_heading = [](std::string_view name, const TimeStats& time, Phase phase) {
        show_time_row(name, time, color_of(phase));
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, packed(palette::RAISED));
    };
    for (const Phase phase : PHASES) {
        show_heading(to_string(phase), profiler.phase_time(phase), phase);
        for (const SystemProfile& system : systems)
            if (system.phase == phase) show_system_row(system);
        if (phase == Phase::PostUpdate) show_heading("Flush", profiler.flush_time(), phase);
    }
    ImGui::EndTable();
}

} // namespace keel::tools
