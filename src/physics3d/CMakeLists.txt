keel_module(physics3d
    SOURCES bullet_broad_phase.cpp bullet_capsules.cpp bullet_contacts.cpp bullet_dynamics.cpp bullet_faces.cpp
            bullet_hull.cpp bullet_joints.cpp bullet_mass.cpp bullet_saved_world.cpp bullet_shape_cache.cpp
            bullet_shapes.cpp bullet_solver.cpp bullet_spheres.cpp bullet_sweeps.cpp mesh_shapes.cpp
            physics3d.cpp python_import_3d.cpp
    USES keel::model keel::physics
    PRIVATE PkgConfig::keel_bullet
    INTERNALS core assets scene physics)
