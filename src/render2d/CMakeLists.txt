keel_module(render2d
    SOURCES atlas_page.cpp camera.cpp clips.cpp draw_list.cpp painter.cpp pixel_snap.cpp poses.cpp
            quad_batch.cpp quad_layers.cpp quad_programs.cpp renderer2d.cpp scene_types_2d.cpp shapes.cpp
            sprite_pass.cpp texture_cache.cpp
    USES keel::profiler keel::gfx keel::scene keel::transform
    INTERNALS core threads ecs transform json scene glsl gfx)
