keel_tests(tilemap SANITIZED
    SOURCES colliders_test.cpp spawning_test.cpp tile_grid_test.cpp tiled_file_test.cpp
    USES keel::tilemap)
keel_tests(tilemap_picture SOURCES drawing_test.cpp like_tiled_test.cpp USES keel::app keel::tilemap)
# Apart, since it replaces operator new.
keel_tests(tilemap_allocations SANITIZED SOURCES allocations_test.cpp ../support/allocation_counter.cpp USES keel::tilemap)
