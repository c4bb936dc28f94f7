# For `./dev hashes`, which builds it for every platform.
add_executable(piles EXCLUDE_FROM_ALL piles.cpp)
target_link_libraries(piles PRIVATE keel::physics2d keel::physics3d)
