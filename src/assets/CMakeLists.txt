keel_module(assets SOURCES assets.cpp files.cpp image.cpp USES keel::ecs PRIVATE PkgConfig::keel_stb PkgConfig::keel_uv)
