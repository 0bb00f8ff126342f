# Defines holdfast::PART for each folder of include/holdfast.
enable_language(C)  # for FindHDF5
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/holdfast-targets.cmake)
