# Only `make test-containers` needs these, so it installs them apart, into .deps/kubernetes.
name: pazar-kubernetes
channels:
  - conda-forge
  - nodefaults
dependencies:
  - etcd=3.4.16
  - kubernetes-client=1.34.3
  - kubernetes-server=1.34.3
