keel_module(model
    SOURCES animator.cpp channel.cpp gltf_accessors.cpp gltf_materials.cpp gltf_meshes.cpp gltf_parser.cpp
            gltf_reader.cpp instance.cpp loaders.cpp mesh.cpp model.cpp obj_reader.cpp posing.cpp primitives.cpp
            obj_materials.cpp obj_text.cpp
    USES keel::scene
    PRIVATE PkgConfig::keel_tinygltf PkgConfig::keel_tinyobjloader)
