#pragma once

#include "stage.hpp"

namespace keel::ui {

/// The widget, or the nearest one around it, that can be dragged.
Hit draggable_of(const Stage& stage, Hit hit);

/// Whether it would take what is being carried.
bool takes_carried(const Stage& stage, Entity target);

/// Lets go over `hit`. False, and it is still carried, if nothing there takes it.
bool drop_on(Stage& stage, Hit hit);

} // namespace keel::ui
