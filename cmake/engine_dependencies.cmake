# What keel::keel links beyond keel::ecs. Read by the build and by the installed package.
find_package(PkgConfig REQUIRED)

# Window and graphics
find_package(SDL2 REQUIRED)
if(EMSCRIPTEN)
    pkg_check_modules(keel_glslang REQUIRED IMPORTED_TARGET glslang spirv-cross-glsl)
endif()

# Text
pkg_check_modules(keel_text REQUIRED IMPORTED_TARGET freetype2 harfbuzz fribidi libunibreak)

# Assets
pkg_check_modules(keel_stb REQUIRED IMPORTED_TARGET stb)
if(NOT EMSCRIPTEN)
    pkg_check_modules(keel_uv REQUIRED IMPORTED_TARGET libuv)
endif()
pkg_check_modules(keel_utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Tiled maps
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(keel_zstd REQUIRED IMPORTED_TARGET libzstd)

# Online play. A browser has WebSockets of its own, and no UDP.
if(NOT EMSCRIPTEN)
    pkg_check_modules(keel_sockets REQUIRED IMPORTED_TARGET libwebsockets libenet)
endif()

if(KEEL_3D)
    pkg_check_modules(keel_tinygltf REQUIRED IMPORTED_TARGET tinygltf)
    pkg_check_modules(keel_tinyobjloader REQUIRED IMPORTED_TARGET tinyobjloader)
endif()

if(KEEL_PHYSICS)
    # An installed Keel holds the back end for one version, and names it in keel_box2d_wanted.
    find_package(box2d ${keel_box2d_wanted} REQUIRED)
endif()

if(KEEL_3D AND KEEL_PHYSICS)
    pkg_check_modules(keel_bullet REQUIRED IMPORTED_TARGET bullet-float64)
endif()

if(KEEL_AUDIO)
    pkg_check_modules(keel_openal REQUIRED IMPORTED_TARGET openal)
    pkg_check_modules(keel_sndfile REQUIRED IMPORTED_TARGET sndfile)
    pkg_check_modules(keel_mpg123 REQUIRED IMPORTED_TARGET libmpg123)
endif()

if(KEEL_TOOLS)
    pkg_check_modules(keel_dear_imgui REQUIRED IMPORTED_TARGET imgui)
endif()
