keel_module(transform SOURCES corrections.cpp hierarchy.cpp pose_history.cpp transform.cpp world_matrix.cpp
            USES keel::ecs INTERNALS core threads ecs)
