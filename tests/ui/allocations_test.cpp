#include "menus.hpp"
#include "support/allocation_counter.hpp"

namespace ui_tests {
namespace {

TEST_F(Menus, AnUnchangedScreenOfAThousandWidgetsAllocatesNothing) {
    std::vector<keel::WidgetTree> widgets;
    for (int index = 0; index < 100; ++index) {
        const std::string text = tr("Too long for a small string: {n}", {{"n", index}});
        widgets.insert(
            widgets.end(),
            {keel::TextField{.text = "Name", .value = keel::source_text(text)},
             with(Button{.text = text, .value = "1"}, keel::Tooltip{text}), Slider{"Slider"}, Toggle{text},
             with(Caption{.text = text, .is_markup = true}, keel::Typewriter{}), keel::Heading{"Heading"},
             keel::ProgressBar{text}, keel::DropDown{.text = "Drop", .choices = {text}},
             keel::Tabs{.titles = {"Tab"}},
             with(keel::ListBox{.rows = {{text}}, .shown_rows = 1}, keel::WidgetStyle{.text_size = 12})});
    }
    speak("pl");
    open({.id = "m"}, {keel::grid(2, std::move(widgets))});
    send(keel::MouseMoveEvent{{450, 50}});
    wait(130);
    const std::size_t before = allocations_so_far();
    wait(130);
    EXPECT_EQ(allocations_so_far(), before);
}

} // namespace
} // namespace ui_tests
