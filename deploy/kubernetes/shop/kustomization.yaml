# One shop's values. Copy this folder, and replace everything that ends in "example".
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: pazar
resources:
  - ../base
  - prometheus-address.yaml
components:
  - campaigns
images:
  - {name: pazar, newName: registry.example/pazar, newTag: 0.1.0}

# For every pod. A change here rolls them all. docs/settings.md lists the settings.
configMapGenerator:
  - name: pazar
    literals:
      - PAZAR_SHOP_URL=https://shop.example
      - PAZAR_KAFKA_BROKERS=kafka.example:9093
      - PAZAR_KAFKA_TLS=on
      # The network of the ingress controller's pods, whose X-Forwarded-For is believed.
      - PAZAR_TRUSTED_PROXIES=10.0.0.0/8
      - SERVICE_DOMAIN=pazar.svc.cluster.local
