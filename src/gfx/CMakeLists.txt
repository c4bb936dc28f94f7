keel_module(gfx
    SOURCES context.cpp data_texture.cpp drawing.cpp framebuffer.cpp graphics.cpp object.cpp program.cpp
            quad_stream.cpp texture.cpp triangle_stream.cpp
    USES keel::assets keel::platform PRIVATE SDL2::SDL2
    INTERNALS platform)
