# clang, libFuzzer and the sanitizers' runtimes. The linker and C library are the system's.
name: pazar-clang
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-23=23.1.3
  - compiler-rt23=23.1.3
