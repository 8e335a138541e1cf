# Without dpkg-shlibdeps, CPack would make a package that depends on nothing.
find_program(shlibdeps dpkg-shlibdeps)
find_program(file_program file)
if(NOT shlibdeps OR NOT file_program)
  message(FATAL_ERROR "Making the package needs the Debian packages dpkg-dev and file.")
endif()

# Debian wants a changelog in its own format.
set(docs ${CPACK_TEMPORARY_DIRECTORY}/usr/share/doc/puzzled)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${docs}/changelog "puzzled (${CPACK_PACKAGE_VERSION}) stable; urgency=medium

  * See NEWS.gz for the changes, and for how to upgrade.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
file(RENAME ${docs}/CHANGELOG.md ${docs}/NEWS)
file(CHMOD ${docs}/changelog PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
execute_process(COMMAND gzip -9n ${docs}/changelog ${docs}/NEWS COMMAND_ERROR_IS_FATAL ANY)

# The folders would otherwise follow the builder's umask.
execute_process(COMMAND find ${CPACK_TEMPORARY_DIRECTORY} -type d -exec chmod 755 {} +
                COMMAND_ERROR_IS_FATAL ANY)
