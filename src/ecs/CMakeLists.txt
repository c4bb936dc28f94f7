keel_module(ecs
    SOURCES access.cpp archetype.cpp column_hasher.cpp commands.cpp condition.cpp descriptor_map.cpp driver.cpp
            effect_ledger.cpp entity.cpp
            entity_table.cpp event_bus.cpp exposures.cpp needs.cpp phase_graph.cpp phase_runner.cpp query_state.cpp
            resources.cpp rows.cpp scheduler.cpp selection.cpp snapshot.cpp state_hash.cpp storage.cpp storage_changes.cpp
            storage_saving.cpp ticks.cpp type_info.cpp watch.cpp workers.cpp world.cpp
    USES keel::core
    INTERNALS core threads)
