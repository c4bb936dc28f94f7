# In the order of the layering: a module uses only those before it.
add_subdirectory(core)
add_subdirectory(ecs)
add_subdirectory(transform)
add_subdirectory(assets)
