# Each installs this build in a scratch folder, and uses it from outside the project.
function(keel_script_test name script)
    add_test(NAME cli.${name}
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${ARGN})
endfunction()

keel_script_test(NewNeverOverwritesAndMistakesAreNamed new_test.sh)
keel_script_test(FromNothingToAShippedGame workflow_test.sh)
keel_script_test(OtherProjectsTakeOnlyWhatTheyNeed consumer_test.sh)
