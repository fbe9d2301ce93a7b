# find_package(Warrant) gives the target Warrant::warrant, with the header <warrant.hpp>.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/WarrantTargets.cmake)
