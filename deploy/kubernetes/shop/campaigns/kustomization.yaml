# `pazar autoscale` prints what belongs in this file.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches: []
