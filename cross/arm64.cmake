# The toolchain for ARM64 Linux. `prepare_arm64` puts it in the folder where it unpacks Debian's packages.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_SYSROOT ${CMAKE_CURRENT_LIST_DIR})

set(CMAKE_C_FLAGS_INIT "-ffp-contract=off -fsigned-char")
# GCC notes each structure of floats that its version 9 passed differently, and on ARM alone it warns of
# the unset filler with which Bullet's arrays grow.
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -Wno-psabi -Wno-maybe-uninitialized")

include(${CMAKE_CURRENT_LIST_DIR}/search.cmake)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_SYSROOT})
foreach(folder lib/aarch64-linux-gnu lib share)
    set(ENV{PKG_CONFIG_LIBDIR} $ENV{PKG_CONFIG_LIBDIR}:${CMAKE_SYSROOT}/usr/${folder}/pkgconfig)
endforeach()
# Debian's libraries are shared.
set(PKG_CONFIG_ARGN "")
