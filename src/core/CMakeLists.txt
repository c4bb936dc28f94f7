keel_module(core SOURCES base64.cpp hash.cpp log.cpp math.cpp random.cpp schema.cpp triangulate.cpp USES glm::glm)
target_compile_features(keel_core PUBLIC cxx_std_20)
target_include_directories(keel_core PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# A fused multiply-add rounds differently, so results would depend on what the optimiser inlined.
# A plain char has a sign everywhere but on ARM.
target_compile_options(keel_core PUBLIC "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off;-fsigned-char>")
foreach(part 3D PHYSICS AUDIO TOOLS)
    if(NOT KEEL_${part})
        target_compile_definitions(keel_core PUBLIC KEEL_NO_${part})
    endif()
endforeach()
include(libm.cmake)
include(programs.cmake)
