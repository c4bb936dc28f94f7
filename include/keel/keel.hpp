// The whole engine.
#pragma once

#include <keel/actions/actions.hpp>
#include <keel/animation/animation.hpp>
#include <keel/app/app.hpp>
#include <keel/assets/assets.hpp>
#include <keel/assets/json.hpp>
#include <keel/audio/audio.hpp>
#include <keel/ecs.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/input/input.hpp>
#include <keel/particles/particles2d.hpp>
#include <keel/physics2d/physics2d.hpp>
#include <keel/physics3d/physics3d.hpp>
#include <keel/profiler/profiler.hpp>
#include <keel/render2d/renderer2d.hpp>
#include <keel/scene/python_import.hpp>
#include <keel/scene/scene.hpp>
#include <keel/states/states.hpp>
#include <keel/testing/game_tester.hpp>
#include <keel/text/text_renderer.hpp>
#include <keel/tilemap/tilemap.hpp>
#include <keel/tools/dev_tools.hpp>
#include <keel/transform/hierarchy.hpp>
#include <keel/transform/name.hpp>
#include <keel/ui/ui.hpp>
