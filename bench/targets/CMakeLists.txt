add_executable(swarm_tick swarm_tick.cpp)
target_link_libraries(swarm_tick PRIVATE swarm_game)
