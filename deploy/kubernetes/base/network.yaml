# Nothing reaches a pod but what is let in here. Outgoing connections are not limited, because the
# servers, the providers and the shop's webhook receivers may be anywhere.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: closed}
spec:
  podSelector: {}
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: gateway}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: gateway}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: public}]
      from:
        - namespaceSelector:
            matchLabels: {pazar/ingress: "true"}
    - ports: [{port: public}, {port: internal}]
      from:
        - podSelector: {}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: services}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/component: service}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: http}]
      from:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [gateway, toolbox]}
        - namespaceSelector:
            matchLabels: {pazar/monitoring: "true"}
