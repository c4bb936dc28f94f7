keel_module(model
    SOURCES animator.cpp channel.cpp gltf_accessors.cpp gltf_materials.cpp gltf_meshes.cpp gltf_parser.cpp
            gltf_reader.cpp gltf_specular.cpp gltf_survey.cpp instance.cpp loaders.cpp mesh.cpp model.cpp
            model_blueprint.cpp obj_materials.cpp obj_reader.cpp obj_text.cpp posing.cpp primitives.cpp
    USES keel::scene
    PRIVATE PkgConfig::keel_tinygltf PkgConfig::keel_tinyobjloader
    INTERNALS core threads files json assets scene)
