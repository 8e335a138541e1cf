# What `cmake --install` installs, and the Debian package, which adds the service unit.
include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_LIST_DIR})
install(TARGETS puzzled)

# The manual page is the program's own help, so the program must be able to run here.
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
  add_custom_command(
    TARGET puzzled POST_BUILD
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:puzzled> -DVERSION=${PROJECT_VERSION}
            -P ${here}/manual.cmake
    BYPRODUCTS puzzled.1 puzzled.1.gz
    VERBATIM)
  set_property(TARGET puzzled APPEND PROPERTY LINK_DEPENDS ${here}/manual.cmake ${here}/puzzled.1.in)
  install(FILES ${PROJECT_BINARY_DIR}/puzzled.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

install(FILES ${here}/puzzled.service DESTINATION lib/systemd/system
        COMPONENT service EXCLUDE_FROM_ALL)
install(FILES ${here}/puzzled.env DESTINATION /etc/default RENAME puzzled
        COMPONENT service EXCLUDE_FROM_ALL)
install(FILES ${here}/copyright ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION share/doc/puzzled
        COMPONENT service EXCLUDE_FROM_ALL)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} puzzled ALL /
                                 ${PROJECT_BINARY_DIR} puzzled service /)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The puzzled project <puzzled@puzzled.invalid>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_PACKAGE_DESCRIPTION "An HTTP JSON service and a command-line program, with a page to play on.
Its systemd unit is neither enabled nor started by the installation.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${here}/before-packing.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION web)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${here}/conffiles ${here}/postinst ${here}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
