find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
holdfast_part(random USES core PRIVATE PkgConfig::xxhash)
target_include_directories(holdfast_random SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
