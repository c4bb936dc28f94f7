# On ARM64, GCC fuses a multiplication with an addition unless it is told not to, and Debian's builds of the
# solvers do not tell it. Their worlds then drift from those of every other platform.
if(NOT KEEL_PHYSICS OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$" OR NOT CMAKE_OBJDUMP)
    return()
endif()
get_target_property(box2d_library box2d::box2d LOCATION)
foreach(library IN LISTS box2d_library keel_bullet_LINK_LIBRARIES)
    execute_process(COMMAND ${CMAKE_OBJDUMP} --disassemble ${library} COMMAND grep -q -w fmadd
                    RESULT_VARIABLE status ERROR_QUIET)
    if(status EQUAL 0)
        message(WARNING "${library} has fused multiply-adds, so a game with physics will not have the hashes that it "
                        "has on other platforms. Build it with -ffp-contract=off: see docs/determinism.md")
    endif()
endforeach()
