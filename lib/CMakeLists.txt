# Each folder may include only those that it USES, and what they use. docs/architecture.md has
# their jobs. HOT marks the code in which an analysis spends its time.
kernlint_library(Core HOT)
kernlint_library(System USES Core LIBRARIES kernlint_llvm)
kernlint_library(Language USES Core LIBRARIES kernlint_llvm)
kernlint_library(Host USES Core HOT)
kernlint_library(Model USES System LIBRARIES kernlint_toml HOT)
kernlint_library(Checkout USES Host System LIBRARIES kernlint_llvm HOT)
kernlint_library(Frontend USES Checkout Language HEADERS Clang HOT)

kernlint_library(Kernel USES Frontend HEADERS Ir HOT)
kernlint_library(Codegen USES Kernel Model HEADERS Ir)
kernlint_library(Lanes USES Kernel Model HEADERS Ir HOT)
kernlint_library(Measure USES Codegen Lanes HEADERS Ir HOT)
kernlint_library(Defects USES Measure HEADERS Ir HOT)
kernlint_library(Amdgpu USES Frontend Model HEADERS Clang)
kernlint_library(Engine USES Amdgpu Defects HEADERS Ir)

kernlint_library(Rules USES Model)
kernlint_library(Steps USES Engine)
kernlint_library(Rewrite USES Frontend HEADERS Clang)
kernlint_library(Job USES Core LIBRARIES cereal::cereal)
kernlint_library(Record USES Host Job System HEADERS Json LIBRARIES kernlint_llvm)
kernlint_library(Project USES Frontend Record Rules HEADERS Json LIBRARIES kernlint_llvm kernlint_toml)
kernlint_library(Review USES Project Rewrite Steps LIBRARIES kernlint_llvm cereal::cereal)
kernlint_library(Report USES System HEADERS Json LIBRARIES kernlint_llvm)

kernlint_library(Device USES Job Model LIBRARIES kernlint_llvm)
kernlint_library(Instrument USES Frontend Job HEADERS Clang)
kernlint_library(Trace USES Device Instrument LIBRARIES kernlint_llvm)

kernlint_library(Compilers USES Trace LIBRARIES kernlint_llvm)
kernlint_library(Lint USES Review LIBRARIES cereal::cereal kernlint_llvm)
kernlint_library(Confirm USES Review Trace)
kernlint_library(Fix USES Review Trace LIBRARIES cereal::cereal kernlint_dtl)
kernlint_library(Compare USES Report Review Trace LIBRARIES kernlint_llvm cereal::cereal kernlint_dtl)
kernlint_library(Tune USES Review Trace HEADERS Json LIBRARIES kernlint_llvm cereal::cereal)
kernlint_library(Server USES Review Report HEADERS Json)

kernlint_embed(OpenClBaseHeader.inc ${OPENCL_BASE_HEADER})
kernlint_embed(VendorBuiltins.inc Frontend/VendorBuiltins.cl)
kernlint_embed(Prelude.inc Instrument/Prelude.cl)
kernlint_embed(StandIns.inc Instrument/StandIns.cl)
kernlint_embed(Probes.inc Device/Probes.cl)
kernlint_embed(Page.inc Report/Page.css)
file(GLOB profiles CONFIGURE_DEPENDS Model/profiles/*.toml)
foreach(profile IN LISTS profiles)
  cmake_path(GET profile STEM LAST_ONLY name)
  kernlint_literal(literal ${profile})
  string(APPEND entries "{\"${name}\", ${literal}},\n")
endforeach()
kernlint_generate(Profiles.inc "${entries}")

# Frontend/Shortcuts.cpp stands in for these functions of Clang's.
foreach(entry
        LOOK_UP=_ZN5clang4Sema16LookupParsedNameERNS_12LookupResultEPNS_5ScopeEPNS_12CXXScopeSpecENS_8QualTypeEbb
        CHECK_EXPRESSION=_ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb
        CHECK_SUBSCRIPT=_ZN5clang4Sema16CheckArrayAccessEPKNS_4ExprE
        IS_AVAILABLE=_ZNK5clang13OpenCLOptions17isAvailableOptionEN4llvm9StringRefERKNS_11LangOptionsE)
  string(REGEX MATCH "(.*)=(.*)" _ ${entry})
  set(symbol ${CMAKE_MATCH_2})
  set_property(SOURCE Frontend/Shortcuts.cpp APPEND PROPERTY COMPILE_DEFINITIONS
               KERNLINT_${CMAKE_MATCH_1}="${symbol}")
  target_link_options(kernlintFrontend INTERFACE LINKER:--wrap=${symbol})
endforeach()

file(GLOB bitcode ${DEVICE_LIBRARY_DIR}/*.bc)
set_source_files_properties(Amdgpu/DeviceLibraries.cpp PROPERTIES
                            SKIP_PRECOMPILE_HEADERS ON OBJECT_DEPENDS "${bitcode}"
                            COMPILE_DEFINITIONS KERNLINT_DEVICE_LIBRARIES="${DEVICE_LIBRARY_DIR}")
target_compile_definitions(kernlintRecord PRIVATE KERNLINT_LAYER="${LAYER_FOLDER}/libkernlint-layer.so")
target_compile_definitions(kernlintReport PUBLIC KERNLINT_VERSION="${PROJECT_VERSION}")
# dtl 1.20 has a member that cannot compile, which Clang notices unless it waits for a use.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set_source_files_properties(Compare/Changes.cpp Fix/Diff.cpp PROPERTIES
                              SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
                              "-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20")
endif()
