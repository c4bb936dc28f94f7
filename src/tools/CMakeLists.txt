if(NOT KEEL_TOOLS)
    # So that a game's systems which draw marks still build.
    keel_module(tools SOURCES debug_draw.cpp USES keel::ecs)
    return()
endif()

keel_module(tools
    SOURCES debug_draw.cpp debug_panel.cpp dev_tools.cpp editor.cpp entity_list.cpp event_history.cpp
            field_rows.cpp gui.cpp gui_input.cpp gui_renderer.cpp hull_edges.cpp inspector.cpp network_panel.cpp
            outliner.cpp pen.cpp
            physics_overlay.cpp picker.cpp pictured.cpp profiler_panel.cpp time_travel_panel.cpp timeline.cpp values.cpp
            viewpoint.cpp widgets.cpp
    USES keel::app PRIVATE keel::text keel::imgui OPTIONAL keel::physics2d keel::physics3d keel::render3d
    INTERNALS core threads ecs json assets scene gfx text)

# For a game that draws panels of its own: it puts <imgui.h> on the include path.
add_library(keel_imgui INTERFACE)
add_library(keel::imgui ALIAS keel_imgui)
set_target_properties(keel_imgui PROPERTIES EXPORT_NAME imgui)
target_link_libraries(keel_imgui INTERFACE PkgConfig::keel_dear_imgui)
install(TARGETS keel_imgui EXPORT keel-engine-targets)
