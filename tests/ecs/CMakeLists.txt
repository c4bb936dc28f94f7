keel_tests(ecs SANITIZED THREADED
    SOURCES changes_test.cpp determinism_test.cpp driver_test.cpp events_test.cpp failures_test.cpp local_test.cpp model_test.cpp
            parallel_test.cpp query_test.cpp resources_test.cpp runtime_types_test.cpp scheduler_test.cpp
            shared_tables_test.cpp snapshot_test.cpp state_hash_test.cpp world_test.cpp
    USES keel::ecs rapidcheck)
# Apart, since it replaces operator new.
keel_tests(out_of_memory SANITIZED SOURCES out_of_memory_test.cpp ../support/allocation_counter.cpp
           USES keel::transform)

if(NOT LINUX)
    return()
endif()

# Each case of misuse.cpp must fail to compile, with its message.
function(keel_misuse_test case message)
    add_test(NAME ecs.Misuse.${case}
             COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -DMISUSE_${case} -I${PROJECT_SOURCE_DIR}/include
                     ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp)
    set_tests_properties(ecs.Misuse.${case} PROPERTIES PASS_REGULAR_EXPRESSION "error: static.assert.* failed.*${message}")
endfunction()

keel_misuse_test(DuplicateComponent "same component type twice")
keel_misuse_test(DtByReference "dt as a plain float")
keel_misuse_test(ResourceByValue "takes a resource as T&")
keel_misuse_test(CommandsByValue "Commands& by reference")
keel_misuse_test(GenericLambda "not auto")
keel_misuse_test(WrongLoopBody "one parameter for each term")
keel_misuse_test(BodyTakesACopy "write T& to change it")
keel_misuse_test(GenericBodyTakesACopy "write T& to change it")
keel_misuse_test(SingleOfAnotherType "own components")
keel_misuse_test(NegatedFunction "wrap the first")
keel_misuse_test(ChangedOutsideASystem "parameter of the system")
keel_misuse_test(ChangedOpaqueType "cannot look inside T")
keel_misuse_test(OnlyOptional "needs a term that is not Optional")
keel_misuse_test(UnreflectedField "reflection does not know")
