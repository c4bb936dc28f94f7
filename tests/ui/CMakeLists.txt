keel_tests(ui SOURCES ../support/allocation_counter.cpp allocations_test.cpp choices_test.cpp controls_test.cpp
                      dragging_test.cpp following_test.cpp game_input_test.cpp layout_test.cpp look_test.cpp
                      menus_test.cpp own_widget_test.cpp random_input_test.cpp scrolling_test.cpp text_field_test.cpp
           USES keel::actions keel::render3d keel::testing keel::ui)

add_library(market_example STATIC ${PROJECT_SOURCE_DIR}/examples/market/main.cpp)
target_compile_definitions(market_example PRIVATE main=market_main)
target_link_libraries(market_example PUBLIC keel::keel)
keel_tests(market SOURCES market_test.cpp USES market_example)

if(LINUX)
    add_test(NAME ui.TheTemplateForTranslatorsIsUpToDate WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src/ui
             COMMAND bash -c "./collect_texts.sh | diff keel.pot -")
endif()
