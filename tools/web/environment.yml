# Node.js runs only the linters of web/, so `make lint` installs it apart, into .deps/node.
name: pazar-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=24.16.0
