if(EMSCRIPTEN)
    set(resume resume_web.cpp)
else()
    set(resume local_changes.cpp resume_native.cpp)
endif()

keel_module(app
    SOURCES app.cpp flags.cpp old_state_hash.cpp recorder.cpp replay_file.cpp replayer.cpp rollback.cpp
            simulation.cpp state_listing.cpp sync_test.cpp ${resume}
    USES keel::profiler keel::assets keel::gfx keel::scene keel::transform
    INTERNALS core threads ecs files transform json assets scene platform)
# Header-only, so games need not have it.
find_package(CLI11 REQUIRED)
target_include_directories(keel_app SYSTEM PRIVATE $<TARGET_PROPERTY:CLI11::CLI11,INTERFACE_INCLUDE_DIRECTORIES>)
