# `cmake --install`, and the Debian package.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(programs warrant-check)
if(NOT WARRANT_CHECKER_ONLY)
  list(APPEND programs warrant)
endif()
install(TARGETS ${programs})

# Manual pages and completion scripts are made from the programs' own descriptions.
set(share ${PROJECT_BINARY_DIR}/share)
file(MAKE_DIRECTORY ${share})
foreach(program IN LISTS programs)
  add_custom_command(OUTPUT ${share}/${program}.1 ${share}/${program}.bash DEPENDS ${program}-manual
                     COMMAND ${program}-manual > ${share}/${program}.1
                     COMMAND ${program}-manual --completion > ${share}/${program}.bash)
  list(APPEND manuals ${share}/${program}.1)
  install(FILES ${share}/${program}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${share}/${program}.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ${program})
endforeach()
add_custom_target(installable ALL DEPENDS ${programs} ${manuals})

set(documents ${CMAKE_INSTALL_DATADIR}/doc/warrant)
install(FILES README.md CHANGELOG.md DESTINATION ${documents})
install(DIRECTORY docs DESTINATION ${documents})
if(WARRANT_CHECKER_ONLY)
  return()
endif()
install(DIRECTORY examples DESTINATION ${documents})
install(DIRECTORY editors DESTINATION ${CMAKE_INSTALL_DATADIR}/warrant)
install(DIRECTORY axioms/systems/ DESTINATION ${CMAKE_INSTALL_DATADIR}/warrant/axioms)

add_dependencies(installable warrant_facade)
set_target_properties(warrant_facade PROPERTIES EXPORT_NAME warrant)
target_include_directories(warrant_facade INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(warrant_facade INTERFACE cxx_std_20)
set(libraries facade api verifier report analysis axioms prover interpreters checker encoders logic)
list(TRANSFORM libraries PREPEND warrant_)
set(configuration ${CMAKE_INSTALL_LIBDIR}/cmake/Warrant)
write_basic_package_version_file(${share}/WarrantConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS ${libraries} EXPORT WarrantTargets ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/warrant)
install(EXPORT WarrantTargets NAMESPACE Warrant:: DESTINATION ${configuration})
install(FILES cmake/WarrantConfig.cmake cmake/dependencies.cmake ${share}/WarrantConfigVersion.cmake DESTINATION ${configuration})
install(FILES api/facade/warrant.hpp TYPE INCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME warrant)
set(CPACK_PACKAGE_CONTACT "The Warrant project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Proves or refutes goals about 3APL programs, CL contracts, institutions and PDL.\nEach verdict has a certificate that a small separate checker accepts.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, texlive-latex-base, texlive-latex-recommended")
# What a program that links the library needs.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pkg-config, libz3-dev, libcvc5-dev, libcadical-dev, libtbb-dev, libboost1.81-dev, \
nlohmann-json3-dev, libfmt-dev, libexpat1-dev, libpugixml-dev, libutf8proc-dev, libssl-dev")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/debian.cmake @ONLY CONTENT
     [[execute_process(COMMAND "@PROJECT_SOURCE_DIR@/cmake/debian.sh" "${CPACK_TEMPORARY_DIRECTORY}" COMMAND_ERROR_IS_FATAL ANY)]])
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/debian.cmake)
include(CPack)
