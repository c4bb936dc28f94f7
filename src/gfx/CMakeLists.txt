keel_module(gfx SOURCES drawing.cpp graphics.cpp object.cpp program.cpp quad_stream.cpp texture.cpp
    USES keel::assets keel::platform PRIVATE PkgConfig::keel_epoxy)
