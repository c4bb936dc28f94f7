// All of keel::ecs: the core types, the world and its scheduler. It needs no graphics library.
#pragma once

#include <keel/core/color.hpp>
#include <keel/core/error.hpp>
#include <keel/core/hash.hpp>
#include <keel/core/log.hpp>
#include <keel/core/math.hpp>
#include <keel/core/random.hpp>
#include <keel/core/reflect.hpp>
#include <keel/ecs/driver.hpp>
#include <keel/ecs/world.hpp>
