keel_module(render3d
    SOURCES back_to_front.cpp box_tree.cpp camera.cpp camera_input.cpp card_list.cpp controls.cpp draw_order.cpp
            drawn_copies.cpp fading.cpp gpu_assets.cpp lighting.cpp mesh_list.cpp mesh_shape.cpp mesh_slice.cpp
            occlusion.cpp poses.cpp post_chain.cpp radix_sort.cpp renderer3d.cpp scene_painter.cpp
            scene_types_3d.cpp screen_grid.cpp sky_light.cpp volumes.cpp
    USES keel::gfx keel::model keel::profiler
    INTERNALS core threads ecs transform json scene assets model gfx)

# Each shader becomes a constant: shaders/mesh.vert is shaders::MESH_VERT.
file(GLOB shader_files CONFIGURE_DEPENDS shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader_files})
set(constants "")
foreach(path IN LISTS shader_files)
    cmake_path(GET path FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    string(TOUPPER ${name} name)
    file(READ ${path} text)
    string(APPEND constants "inline constexpr std::string_view ${name} = R\"glsl(${text})glsl\";\n")
endforeach()
configure_file(shaders.hpp.in generated/shaders.hpp @ONLY)
target_include_directories(keel_render3d PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
