add_subdirectory(swarm)
