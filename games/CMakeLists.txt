add_subdirectory(common)
add_subdirectory(asteroids)
add_subdirectory(platformer)
add_subdirectory(swarm)
