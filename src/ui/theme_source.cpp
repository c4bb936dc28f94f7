#include "theme_source.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <string>
#include <utility>

namespace keel::ui {

std::string problem_with(const UiTheme& theme) {
    constexpr float MOST = MOST_LENGTH;
    struct Limit {
        const char* field;
        float value;
        float least;
    };
    for (const auto& [field, value, least] : {
             Limit{"scale", theme.scale, 1 / MOST},
             {"screen_height", theme.screen_height, theme.screen_height > 0 ? 1 : -MOST},
             {"text_size", theme.text_size, 0},
             {"heading_size", theme.heading_size, 0},
             {"caption_size", theme.caption_size, 0},
             {"corner_radius", theme.corner_radius, -MOST},
             {"padding", theme.padding, -MOST},
             {"gap", theme.gap, -MOST},
             {"control_height", theme.control_height, -MOST},
             {"slider_width", theme.slider_width, -MOST},
             {"menu_width", theme.menu_width, -MOST},
         }) {
        if (!(value >= least && value <= MOST))
            return fmt::format("UiTheme.{} is from {} to {}, not {}", field, least, MOST, value);
    }
    return {};
}

void ThemeSource::choose(Handle<UiTheme> asset) {
    if (std::exchange(asset_, asset) != asset) reported_version_ = 0;
}

void ThemeSource::refresh(const Assets& assets) {
    const UiTheme* chosen = asset_ ? assets.get(asset_) : nullptr;
    const std::string problem = chosen ? problem_with(*chosen) : "";
    if (problem.empty())
        theme_ = chosen ? *chosen : UiTheme{};
    else if (std::exchange(reported_version_, assets.version(asset_)) != assets.version(asset_))
        log_error(fmt::format("the theme '{}' is not used: {}", assets.name_of(asset_), problem));
}

} // namespace keel::ui
