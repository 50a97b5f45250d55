file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kernlint ${sources})
target_link_libraries(kernlint PRIVATE kernlintCompare kernlintCompilers kernlintConfirm kernlintFix
                      kernlintLint kernlintServer kernlintTune)
kernlint_header_set(Parser ${STANDARD_HEADERS} CLI/CLI.hpp LIBRARIES CLI11::CLI11)
kernlint_precompile(kernlint Parser)
# A fixed address spares the loader a quarter of a million relocations at each start.
target_link_options(kernlint PRIVATE -no-pie LINKER:--gc-sections)
# A shared LLVM has to have the same C++ library, or their error codes and handlers would differ.
if(LLVM_LINKAGE STREQUAL static)
  target_link_options(kernlint PRIVATE -static-libstdc++ -static-libgcc)
endif()

# A run enters a twentieth of LLVM. Mapping those functions takes a quarter of a small file's time,
# unless they lie side by side.
set(order ${CMAKE_CURRENT_SOURCE_DIR}/hot-functions.txt)
set(ordered LINKER:--symbol-ordering-file=${order},--no-warn-symbol-ordering)
include(CheckLinkerFlag)
check_linker_flag(CXX ${ordered} LINKER_ORDERS_SYMBOLS)
if(LINKER_ORDERS_SYMBOLS)
  target_link_options(kernlint PRIVATE ${ordered})
  set_property(TARGET kernlint APPEND PROPERTY LINK_DEPENDS ${order})
endif()
