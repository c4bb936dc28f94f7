# What every program that links Keel needs on its platform.

# As much stack as on Linux, for which the limits on nesting were chosen.
set(stack_size 8388608)

if(WIN32)
    # Objects, since a linker takes from a library only what is called.
    add_library(keel_startup OBJECT startup_windows.cpp manifest.rc)
    set_target_properties(keel_startup PROPERTIES EXPORT_NAME startup UNITY_BUILD OFF)
    target_include_directories(keel_startup PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    install(TARGETS keel_startup EXPORT keel-ecs-targets OBJECTS DESTINATION ${CMAKE_INSTALL_LIBDIR})
    target_link_libraries(keel_core INTERFACE keel_startup
        $<BUILD_INTERFACE:$<TARGET_OBJECTS:keel_startup>> $<INSTALL_INTERFACE:$<TARGET_OBJECTS:keel::startup>>)
    target_compile_definitions(keel_core PUBLIC NOMINMAX)
    if(MSVC)
        target_compile_options(keel_core PUBLIC /utf-8 /bigobj)
        target_link_options(keel_core INTERFACE /STACK:${stack_size})
    else()
        # GCC keeps values in the registers that its own copy of an inline function leaves alone. For Windows it
        # does so even though the linker may keep another file's copy, which changes them.
        target_compile_options(keel_core PUBLIC -Wa,-mbig-obj $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-ipa-ra>)
        target_link_options(keel_core INTERFACE LINKER:--stack=${stack_size} LINKER:--wrap=mbrtowc
                                                LINKER:--wrap=__emutls_get_address)
        target_sources(keel_startup PRIVATE sqrt_windows.cpp thread_local_windows.cpp utf8_windows.cpp)
        target_compile_features(keel_startup PRIVATE cxx_std_20)
    endif()
elseif(EMSCRIPTEN)
    # The page makes the module, puts the game's files in it, and then calls main.
    target_link_options(keel_core INTERFACE
        -sMODULARIZE -sEXPORT_NAME=createGame -sENVIRONMENT=web -sINVOKE_RUN=0 -sEXIT_RUNTIME -sFORCE_FILESYSTEM
        -sEXPORTED_RUNTIME_METHODS=FS,ENV,callMain -sEXPORT_EXCEPTION_HANDLING_HELPERS
        -sSTACK_SIZE=${stack_size} -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
        -sWASM_BIGINT -sMIN_SAFARI_VERSION=160400
        -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
    # Optimising the linked program takes minutes, and only what players download is worth them.
    target_link_options(keel_core INTERFACE
        $<$<CONFIG:Release,MinSizeRel>:$<IF:$<BOOL:$<TARGET_PROPERTY:KEEL_IS_SHIPPED>>,-Oz,-O1>>)
endif()
