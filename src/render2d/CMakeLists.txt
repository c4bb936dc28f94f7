keel_module(render2d
    SOURCES camera.cpp poses.cpp quad_batch.cpp renderer2d.cpp scene_types_2d.cpp sprite_pass.cpp texture_cache.cpp
    USES keel::gfx keel::scene keel::transform)
