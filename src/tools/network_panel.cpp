#include "network_panel.hpp"

#include "widgets.hpp"

#include <fmt/core.h>

namespace keel::tools {
namespace {

constexpr float VALUE_COLUMN = 110;

void show_figure(std::string_view name, std::string_view value, Color color = palette::TEXT) {
    show_text(name, palette::DIM);
    ImGui::SameLine(VALUE_COLUMN);
    show_text(value, color);
}

/// `value` is shown multiplied by `unit`.
void show_lag_slider(const char* name, float& value, float unit, float most, const char* format) {
    ImGui::AlignTextToFramePadding();
    show_text(name, palette::DIM);
    ImGui::SameLine(VALUE_COLUMN);
    ImGui::SetNextItemWidth(190);
    float shown = value * unit;
    if (ImGui::SliderFloat(fmt::format("##{}", name).c_str(), &shown, 0, most, format)) value = shown / unit;
}

} // namespace

void NetworkPanel::show(const NetworkStats& stats, AddedLag& lag, float frame_seconds) {
    seconds_ += frame_seconds;
    if (seconds_ >= 1) {
        before_ = after_.frames == 0 ? stats : after_;
        after_ = stats;
        seconds_ = 0;
    }
    const auto rate = [this](std::uint64_t NetworkStats::* total) {
        return static_cast<double>(after_.*total - std::min(before_.*total, after_.*total));
    };
    if (stats.is_connected) {
        show_figure("Ping", fmt::format("{:.0f} ms", stats.ping * 1000));
        show_figure("Loss", fmt::format("{:.1f}%", stats.loss * 100),
                    stats.loss > 0.02F ? palette::AMBER : palette::TEXT);
        show_figure("Input delay", fmt::format("{} ticks", stats.input_delay));
        show_figure("Predicted", fmt::format("{} ticks", stats.predicted_ticks));
        show_figure("Rollbacks",
                    fmt::format("{:.0f} a second, repeating {:.0f} ticks", rate(&NetworkStats::rollbacks),
                                rate(&NetworkStats::repeated_ticks)));
        show_figure("Stalled", fmt::format("{} of {} frames", with_commas(stats.stalled_frames),
                                           with_commas(stats.frames)));
        show_figure("Messages",
                    fmt::format("{:.1f} kB/s up, {:.1f} down", rate(&NetworkStats::bytes_sent) / 1000,
                                rate(&NetworkStats::bytes_received) / 1000));
        show_figure("Desyncs", with_commas(stats.desyncs), stats.desyncs > 0 ? palette::RED : palette::TEXT);
    } else {
        show_text("Not in a match.", palette::DIM);
    }
    ImGui::Separator();
    show_lag_slider("Add lag", lag.round_trip, 1000, 500, "%.0f ms");
    explain("To the round trip");
    show_lag_slider("Add jitter", lag.jitter, 1000, 100, "%.0f ms");
    show_lag_slider("Add loss", lag.loss, 100, 30, "%.0f%%");
}

} // namespace keel::tools
