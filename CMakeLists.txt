cmake_minimum_required(VERSION 3.25)
project(Warrant VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "A certifying prover for agent programs, contracts and institutions")

option(WARRANT_TESTS "Build the tests" ON)
option(WARRANT_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${WARRANT_WERROR}>:-Werror>)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# What a folder may include is what it links.
warrant_library(logic fmt::fmt PkgConfig::utf8proc Threads::Threads)
warrant_library(encoders warrant_logic Boost::headers pugixml::pugixml)
warrant_library(checker warrant_logic)
warrant_library(prover warrant_checker warrant_encoders warrant_solvers TBB::tbb)
warrant_library(axioms warrant_prover)
warrant_library(analysis warrant_prover nlohmann_json::nlohmann_json)
warrant_library(report warrant_axioms warrant_analysis)

file(GLOB languages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/encoders encoders/*/language.cpp)
list(TRANSFORM languages REPLACE "/.*" "")
warrant_list(warrant_encoders language_list warrant "std::vector<Language>" languages ${languages})

add_subdirectory(cli)
if(WARRANT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
