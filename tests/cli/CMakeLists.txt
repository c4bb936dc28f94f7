keel_tests(cli SOURCES check_test.cpp view_test.cpp USES keel::assets fmt::fmt)
target_compile_definitions(cli_tests PRIVATE KEEL_COMMAND="$<TARGET_FILE:keel_cli>" KEEL_FONT="${KEEL_FONT}")
add_dependencies(cli_tests keel_cli)

# Each installs this build in a scratch folder, and uses it from outside the project.
function(keel_script_test name script)
    add_test(NAME cli.${name}
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    # They compile, on a machine that is running other tests too.
    set_tests_properties(cli.${name} PROPERTIES TIMEOUT 900 LABELS installs)
endfunction()

keel_script_test(NewNeverOverwritesAndMistakesAreNamed new_test.sh)
keel_script_test(FromNothingToAShippedGame workflow_test.sh)
keel_script_test(OtherTargetsArePackedAndServed targets_test.sh)
keel_script_test(The3DTemplatePassesItsTest template_3d_test.sh)
keel_script_test(TheTutorialAndTheReadmeWork tutorial_test.sh)
keel_script_test(OtherProjectsTakeOnlyWhatTheyNeed consumer_test.sh)
keel_script_test(OptionsLeavePartsOutWithTheirLibraries options_test.sh)
