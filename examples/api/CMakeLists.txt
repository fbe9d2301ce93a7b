cmake_minimum_required(VERSION 3.25)
project(ProveAndCheck LANGUAGES CXX)

find_package(Warrant 0.1 REQUIRED)
add_executable(prove_and_check prove_and_check.cpp)
target_link_libraries(prove_and_check PRIVATE Warrant::warrant)
