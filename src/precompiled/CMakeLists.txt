keel_module(precompiled SOURCES precompiled.cpp USES keel::ecs)
