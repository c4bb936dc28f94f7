#pragma once

#include <keel/assets/assets.hpp>
#include <keel/ui/theme.hpp>

#include <cstdint>

namespace keel::ui {

/// Far beyond any screen, and far short of where sums and products of lengths overflow.
inline constexpr float MOST_LENGTH = 1e5F;

/// Empty for a theme that can be drawn.
std::string problem_with(const UiTheme& theme);

/// Follows a theme asset. One that cannot be drawn is logged, not thrown, and the last good one stays, since
/// saving a file with a slip in it should not end the game.
class ThemeSource {
public:
    void choose(Handle<UiTheme> asset);
    void refresh(const Assets& assets);
    const UiTheme& theme() const { return theme_; }

private:
    Handle<UiTheme> asset_;
    UiTheme theme_;
    /// Of the asset when it was last logged.
    std::uint64_t reported_version_ = 0;
};

} // namespace keel::ui
