# Every library, server and tool that Pazar needs. `make` installs them into .deps/env.
name: pazar
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Libraries
  - glib=2.90.0
  - jansson=2.15.0
  - libcurl=8.23.0
  - libhiredis=1.3.0
  - libmicrohttpd=1.0.10
  - librdkafka=2.14.1
  - libsodium=1.0.22
  - libuv=1.52.1
  - protobuf-c=1.5.2
  - zlib
  - expat
  # Servers
  - nginx=1.31.1
  - openjdk=25.0.2
  - opensearch=3.5.0
  - postgresql=18.6
  - redis-server=8.8.0
  # Build, tests and checks
  - buf=1.66.0
  - cmocka=2.0.1
  - docker-compose=5.5.1
  - mailpit=1.30.1
  - pip
  - pkg-config=0.29.2
  - prometheus=2.34.0
  - python=3.15
  - shellcheck=0.11.0
