# Read by libsndfile's project, for the web. libsndfile names its encoders beside its decoders, and they are
# large. A weak name takes nothing from a library, so only a program that names one itself links it, as
# save_sound does in src/audio/encoder.cpp.
set(flac delete finish init_stream new process_interleaved set_bits_per_sample set_channels set_compression_level
         set_metadata set_sample_rate)
set(opus encode_float encoder_create encoder_ctl encoder_destroy surround_encoder_create)
list(TRANSFORM flac PREPEND FLAC__stream_encoder_)
list(TRANSFORM opus PREPEND opus_multistream_)
set(names ${flac} FLAC__StreamEncoderInitStatusString ${opus} vorbis_encode_init_vbr)
list(JOIN names "\n#pragma weak " names)
file(CONFIGURE OUTPUT weak_encoders.h CONTENT "#pragma weak ${names}\n")
add_compile_options(-include ${PROJECT_BINARY_DIR}/weak_encoders.h)
