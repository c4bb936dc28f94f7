// The whole engine, but for the parts that its build left out.
#pragma once

#include <keel/actions/actions.hpp>
#include <keel/animation/animation.hpp>
#include <keel/app/app.hpp>
#include <keel/app/rollback.hpp>
#include <keel/assets/assets.hpp>
#include <keel/assets/json.hpp>
#include <keel/ecs.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/input/input.hpp>
#include <keel/online/online.hpp>
#include <keel/online_menu/online_menu.hpp>
#include <keel/particles/particles2d.hpp>
#include <keel/platform/user_file.hpp>
#include <keel/profiler/profiler.hpp>
#include <keel/render2d/renderer2d.hpp>
#include <keel/save_menu/save_menu.hpp>
#include <keel/saves/save_games.hpp>
#include <keel/scene/python_import.hpp>
#include <keel/scene/scene.hpp>
#include <keel/scene/world_image.hpp>
#include <keel/settings/settings_menu.hpp>
#include <keel/states/states.hpp>
#include <keel/testing/game_tester.hpp>
#include <keel/text/text_renderer.hpp>
#include <keel/tilemap/tilemap.hpp>
#include <keel/tools/debug_draw.hpp>
#include <keel/transform/hierarchy.hpp>
#include <keel/transform/name.hpp>
#include <keel/translation/translations.hpp>
#include <keel/ui/ui.hpp>

#ifndef KEEL_NO_3D
#include <keel/particles/particles3d.hpp>
#include <keel/render3d/renderer3d.hpp>
#endif
#ifndef KEEL_NO_PHYSICS
#include <keel/physics2d/physics2d.hpp>
#endif
#if !defined(KEEL_NO_3D) && !defined(KEEL_NO_PHYSICS)
#include <keel/physics3d/mesh_shapes.hpp>
#include <keel/physics3d/physics3d.hpp>
#endif
#ifndef KEEL_NO_AUDIO
#include <keel/audio/audio.hpp>
#endif
#ifndef KEEL_NO_TOOLS
#include <keel/tools/dev_tools.hpp>
#endif

// After all the types that it names.
#include <keel/precompiled.hpp>
