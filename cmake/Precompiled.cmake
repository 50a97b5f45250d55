# Parsing other people's headers would be most of the build, so each set of them is parsed once.
function(kernlint_header_set name)
  cmake_parse_arguments(ARG "" "" "OPTIONS;LIBRARIES" ${ARGN})
  add_library(kernlint_flags_${name} INTERFACE)
  target_compile_options(kernlint_flags_${name} INTERFACE ${ARG_OPTIONS})
  target_link_libraries(kernlint_flags_${name} INTERFACE kernlint_fmt ${ARG_LIBRARIES})
  kernlint_generate(Empty.cpp "")
  set(target kernlintHeaders${name})
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
  target_link_libraries(${target} PRIVATE kernlint_flags_${name})
  list(TRANSFORM ARG_UNPARSED_ARGUMENTS REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${target} PRIVATE ${ARG_UNPARSED_ARGUMENTS})
  # The result holds this build's paths. So it is not cached, and ccache goes by this file and by the
  # headers' text instead, which lets a wheel or a hook share objects with the checkout.
  set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
  kernlint_generate(CMakeFiles/${target}.dir/cmake_pch.hxx.pch.sum "${ARG_UNPARSED_ARGUMENTS}")
  add_dependencies(headers ${target})
endfunction()

function(kernlint_precompile target set)
  if(NOT set)
    set(set Standard)
  endif()
  target_link_libraries(${target} PRIVATE kernlint_flags_${set})
  target_precompile_headers(${target} REUSE_FROM kernlintHeaders${set})
endfunction()

# CMake would also name the set's header, by a path that ccache leaves absolute and so never shares.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -Xclang -include-pch -Xclang <PCH_FILE>)
endif()

add_custom_target(headers)
set(STANDARD_HEADERS algorithm array bit cmath filesystem functional map memory numeric optional set
                     span sstream string unordered_map variant vector fmt/format.h)
kernlint_header_set(Standard ${STANDARD_HEADERS})
kernlint_header_set(Json ${STANDARD_HEADERS} nlohmann/json.hpp LIBRARIES nlohmann_json::nlohmann_json)
kernlint_header_set(Ir ${STANDARD_HEADERS} llvm/ADT/BitVector.h llvm/ADT/MapVector.h
                    llvm/Analysis/LoopInfo.h llvm/Analysis/ValueTracking.h llvm/IR/Dominators.h
                    llvm/IR/InstIterator.h llvm/IR/IntrinsicInst.h llvm/IR/Module.h
                    OPTIONS -fno-rtti LIBRARIES kernlint_llvm)
kernlint_header_set(Clang ${STANDARD_HEADERS} clang/AST/ASTContext.h clang/AST/Attr.h
                    clang/AST/Expr.h clang/Frontend/CompilerInstance.h clang/Lex/Preprocessor.h
                    llvm/IR/InstIterator.h llvm/IR/IntrinsicInst.h llvm/IR/Module.h
                    OPTIONS -fno-rtti LIBRARIES kernlint_llvm)
