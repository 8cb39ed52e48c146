# The Debian package. Its libraries come from dpkg-shlibdeps, which cannot see what scripts need.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tclmess)
set(CPACK_PACKAGE_CONTACT "TclMess maintainers <tclmess@example.invalid>" CACHE STRING
    "The Maintainer field of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "speaker-verification research toolkit for Tcl")
set(CPACK_PACKAGE_DESCRIPTION "Tcl packages for matrices, speech analysis, temporal filters, Gaussian
mixtures and error rates, and the program mess, which runs experiments
and enrols and verifies voices.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(REGEX MATCH "^[0-9]+" FFmpeg_major ${FFmpeg_VERSION})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "tcl8.6, liblapacke, libopenblas0-serial")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "tk8.6, librsvg2-bin, curl, libavformat${FFmpeg_major}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "espeak-ng, slurm-client")
include(CPack)
