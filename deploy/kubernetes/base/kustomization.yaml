# Pazar's workloads. ../shop adds a shop's own settings, and docs/kubernetes.md explains both.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - network.yaml
  - gateway.yaml
  - toolbox.yaml
  - services.yaml
patches:
  - {path: every-deployment.yaml, target: {kind: Deployment}}
  - {path: every-scaler.yaml, target: {kind: ScaledObject}}
