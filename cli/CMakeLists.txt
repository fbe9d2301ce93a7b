find_package(CLI11 REQUIRED)

add_library(warrant_application STATIC application.cpp manual.cpp)
target_link_libraries(warrant_application PUBLIC warrant_logic PRIVATE CLI11::CLI11 Boost::headers)
target_include_directories(warrant_application PRIVATE ${PROJECT_BINARY_DIR}/generated)
# Parsing the call takes no time, and optimising CLI11 takes long.
target_compile_options(warrant_application PRIVATE -O0)

add_library(warrant_verifier STATIC check/verifier.cpp)
target_link_libraries(warrant_verifier PUBLIC warrant_encoders warrant_checker)

# The checker links no solver, no scheduler and nothing of the prover.
add_executable(warrant-check check/main.cpp)
target_link_libraries(warrant-check PRIVATE warrant_application warrant_verifier)

if(WARRANT_CHECKER_ONLY)
  return()
endif()
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
file(GLOB shared CONFIGURE_DEPENDS *.cpp)
list(FILTER shared EXCLUDE REGEX "/(application|manual).cpp$")
add_executable(warrant ${shared} ${commands})
target_link_libraries(warrant PRIVATE warrant_application warrant_verifier warrant_report)
warrant_unity(warrant ${shared} ${commands})
list(TRANSFORM commands REPLACE ".*/(.*)\\.cpp$" "\\1_command")
warrant_list(warrant subcommand_list warrant::cli Subcommand subcommand ${commands})
