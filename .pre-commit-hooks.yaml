# Headers and host files are passed too: a header gets its includers linted, and a host file with no
# kernel in its strings is skipped at once.
- id: kernlint
  name: kernlint
  description: Lint OpenCL C kernels. Builds kernlint, which needs LLVM 19 to 22.
  entry: kernlint check --force-exclude --includers
  language: python
  files: &sources '(?i)\.(cl|opencl|clcpp|ocl|clh|c|cc|cpp|cxx|h|hh|hpp|hxx|inc|inl|py)$'
  require_serial: true
- id: kernlint-system
  name: kernlint
  description: Lint OpenCL C kernels with the kernlint on PATH.
  entry: kernlint check --force-exclude --includers
  language: system
  files: *sources
  require_serial: true
