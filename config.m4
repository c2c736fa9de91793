dnl The phpize build. The rules that compile and link are in Makefile.frag.

PHP_ARG_ENABLE([tandem],
  [whether to enable Tandem],
  [AS_HELP_STRING([--enable-tandem], [Enable Tandem, which runs PHPUnit in parallel])],
  [yes])

if test "$PHP_TANDEM" != "no"; then
  AS_CASE([$host_os], [linux*], [], [AC_MSG_ERROR([Tandem runs on Linux only.])])
  AS_IF([test "$($PHP_CONFIG --vernum)" -lt 80200], [AC_MSG_ERROR([Tandem needs PHP 8.2 or later.])])

  : "${CXXFLAGS=-O2}"
  PHP_REQUIRE_CXX()

  AC_LANG_PUSH([C++])
  tandem_saved_cxxflags=$CXXFLAGS
  CXXFLAGS="$CXXFLAGS -std=c++20"
  AC_CHECK_HEADER([span], [],
    [AC_MSG_ERROR([Tandem needs a C++20 compiler. On Debian and Ubuntu, install g++.])], [ ])
  CXXFLAGS=$tandem_saved_cxxflags
  AC_LANG_POP([C++])

  AS_IF([test -z "$PKG_CONFIG"],
    [AC_MSG_ERROR([Tandem needs pkg-config to find its libraries. On Debian and Ubuntu, install pkg-config.])])
  PKG_CHECK_MODULES([JSON], [nlohmann_json >= 3.10], [],
    [AC_MSG_ERROR([Tandem needs nlohmann/json 3.10 or later. On Debian and Ubuntu, install nlohmann-json3-dev.])])
  PKG_CHECK_MODULES([LIBUV], [libuv >= 1.43], [],
    [AC_MSG_ERROR([Tandem needs libuv 1.43 or later. On Debian and Ubuntu, install libuv1-dev.])])
  PKG_CHECK_MODULES([PUGIXML], [pugixml >= 1.12], [],
    [AC_MSG_ERROR([Tandem needs pugixml 1.12 or later. On Debian and Ubuntu, install libpugixml-dev.])])
  PHP_SUBST([JSON_CFLAGS])
  PHP_SUBST([LIBUV_CFLAGS])
  PHP_SUBST([LIBUV_LIBS])
  PHP_SUBST([PUGIXML_CFLAGS])
  PHP_SUBST([PUGIXML_LIBS])

  shared_objects_tandem=build/tandem/ext.lo
  PHP_NEW_EXTENSION([tandem], [], [$ext_shared], [], [], [cxx])
  PHP_ADD_MAKEFILE_FRAGMENT
fi
