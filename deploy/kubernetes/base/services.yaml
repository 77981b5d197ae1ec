# Made by `make generated` from the manifests and tools/package/service.yaml.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
  labels: {app.kubernetes.io/name: cart}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: cart}
  template:
    metadata:
      labels: {app.kubernetes.io/name: cart, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-cart]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-cart}
          env:
            - {name: PAZAR_LISTEN, value: "0.0.0.0:8420"}
            - {name: PAZAR_TRACE_URL, value: "http://gateway:8401/trace"}
            - name: PAZAR_REDIS_URL
              valueFrom: {secretKeyRef: {name: pazar-cart, key: PAZAR_REDIS_URL}}
          ports: [{name: http, containerPort: 8420}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: cart
  labels: {app.kubernetes.io/name: cart}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: cart}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: cart
  labels: {app.kubernetes.io/name: cart}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: cart}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: cart
  labels: {app.kubernetes.io/name: cart}
spec:
  scaleTargetRef: {name: cart}
  maxReplicaCount: 8
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="cart"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="cart", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="cart", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"cart(-.*)?"}),
          2 * 4)
        threshold: "2"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: catalog
  labels: {app.kubernetes.io/name: catalog}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: catalog}
  template:
    metadata:
      labels: {app.kubernetes.io/name: catalog, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-catalog]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-catalog}
          env:
            - {name: PAZAR_LISTEN, value: "0.0.0.0:8420"}
            - {name: PAZAR_TRACE_URL, value: "http://gateway:8401/trace"}
            - name: PAZAR_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pazar-catalog, key: PAZAR_DATABASE_URL}}
            - name: PAZAR_REDIS_URL
              valueFrom: {secretKeyRef: {name: pazar-catalog, key: PAZAR_REDIS_URL}}
            - name: PAZAR_CACHE_URL
              valueFrom: {secretKeyRef: {name: pazar-catalog, key: PAZAR_CACHE_URL}}
            - name: PAZAR_OPENSEARCH_URL
              valueFrom: {secretKeyRef: {name: pazar-catalog, key: PAZAR_OPENSEARCH_URL}}
          ports: [{name: http, containerPort: 8420}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: catalog
  labels: {app.kubernetes.io/name: catalog}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: catalog}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: catalog
  labels: {app.kubernetes.io/name: catalog}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: catalog}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: catalog
  labels: {app.kubernetes.io/name: catalog}
spec:
  scaleTargetRef: {name: catalog}
  maxReplicaCount: 8
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="catalog"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="catalog", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="catalog", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"catalog(-.*)?"}),
          2 * 4)
        threshold: "2"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: customer
  labels: {app.kubernetes.io/name: customer}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: customer}
  template:
    metadata:
      labels: {app.kubernetes.io/name: customer, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-customer]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-customer}
          env:
            - {name: PAZAR_LISTEN, value: "0.0.0.0:8420"}
            - {name: PAZAR_TRACE_URL, value: "http://gateway:8401/trace"}
            - name: PAZAR_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pazar-customer, key: PAZAR_DATABASE_URL}}
            - name: PAZAR_REDIS_URL
              valueFrom: {secretKeyRef: {name: pazar-customer, key: PAZAR_REDIS_URL}}
          ports: [{name: http, containerPort: 8420}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: customer
  labels: {app.kubernetes.io/name: customer}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: customer}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: customer
  labels: {app.kubernetes.io/name: customer}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: customer}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: customer
  labels: {app.kubernetes.io/name: customer}
spec:
  scaleTargetRef: {name: customer}
  maxReplicaCount: 8
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="customer"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="customer", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="customer", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"customer(-.*)?"}),
          2 * 4)
        threshold: "2"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: notification
  labels: {app.kubernetes.io/name: notification}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: notification}
  template:
    metadata:
      labels: {app.kubernetes.io/name: notification, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-notification]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-notification}
          env:
            - {name: PAZAR_LISTEN, value: "0.0.0.0:8420"}
            - {name: PAZAR_TRACE_URL, value: "http://gateway:8401/trace"}
            - name: PAZAR_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pazar-notification, key: PAZAR_DATABASE_URL}}
            - name: PAZAR_ORDER_TOKEN_SECRET
              valueFrom: {secretKeyRef: {name: pazar-notification, key: PAZAR_ORDER_TOKEN_SECRET}}
          ports: [{name: http, containerPort: 8420}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: notification
  labels: {app.kubernetes.io/name: notification}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: notification}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: notification
  labels: {app.kubernetes.io/name: notification}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: notification}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: notification
  labels: {app.kubernetes.io/name: notification}
spec:
  scaleTargetRef: {name: notification}
  maxReplicaCount: 4
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="notification"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="notification", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="notification", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"notification(-.*)?"}),
          2 * 4)
        threshold: "2"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: order
  labels: {app.kubernetes.io/name: order}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: order}
  template:
    metadata:
      labels: {app.kubernetes.io/name: order, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-order]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-order}
          env:
            - {name: PAZAR_LISTEN, value: "0.0.0.0:8420"}
            - {name: PAZAR_TRACE_URL, value: "http://gateway:8401/trace"}
            - {name: PAZAR_STOCK_URL, value: "http://gateway:8401/stock"}
            - {name: PAZAR_PAYMENT_URL, value: "http://gateway:8401/payment"}
            - name: PAZAR_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pazar-order, key: PAZAR_DATABASE_URL}}
            - name: PAZAR_REDIS_URL
              valueFrom: {secretKeyRef: {name: pazar-order, key: PAZAR_REDIS_URL}}
            - name: PAZAR_ORDER_TOKEN_SECRET
              valueFrom: {secretKeyRef: {name: pazar-order, key: PAZAR_ORDER_TOKEN_SECRET}}
          ports: [{name: http, containerPort: 8420}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: order
  labels: {app.kubernetes.io/name: order}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: order}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: order
  labels: {app.kubernetes.io/name: order}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: order}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: order
  labels: {app.kubernetes.io/name: order}
spec:
  scaleTargetRef: {name: order}
  maxReplicaCount: 8
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="order"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="order", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="order", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"order(-.*)?"}),
          2 * 4)
        threshold: "2"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: payment
  labels: {app.kubernetes.io/name: payment}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: payment}
  template:
    metadata:
      labels: {app.kubernetes.io/name: payment, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-payment]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-payment}
          env:
            - {name: PAZAR_LISTEN, value: "0.0.0.0:8420"}
            - {name: PAZAR_TRACE_URL, value: "http://gateway:8401/trace"}
            - name: PAZAR_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pazar-payment, key: PAZAR_DATABASE_URL}}
            - name: PAZAR_STRIPE_KEY
              valueFrom: {secretKeyRef: {name: pazar-payment, key: PAZAR_STRIPE_KEY}}
            - name: PAZAR_STRIPE_WEBHOOK_SECRET
              valueFrom: {secretKeyRef: {name: pazar-payment, key: PAZAR_STRIPE_WEBHOOK_SECRET}}
          ports: [{name: http, containerPort: 8420}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: payment
  labels: {app.kubernetes.io/name: payment}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: payment}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: payment
  labels: {app.kubernetes.io/name: payment}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: payment}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: payment
  labels: {app.kubernetes.io/name: payment}
spec:
  scaleTargetRef: {name: payment}
  maxReplicaCount: 8
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="payment"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="payment", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="payment", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"payment(-.*)?"}),
          2 * 4)
        threshold: "2"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pricing
  labels: {app.kubernetes.io/name: pricing}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: pricing}
  template:
    metadata:
      labels: {app.kubernetes.io/name: pricing, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-pricing]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-pricing}
          env:
            - {name: PAZAR_LISTEN, value: "0.0.0.0:8420"}
            - {name: PAZAR_TRACE_URL, value: "http://gateway:8401/trace"}
            - name: PAZAR_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pazar-pricing, key: PAZAR_DATABASE_URL}}
            - name: PAZAR_REDIS_URL
              valueFrom: {secretKeyRef: {name: pazar-pricing, key: PAZAR_REDIS_URL}}
            - name: PAZAR_CACHE_URL
              valueFrom: {secretKeyRef: {name: pazar-pricing, key: PAZAR_CACHE_URL}}
          ports: [{name: http, containerPort: 8420}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: pricing
  labels: {app.kubernetes.io/name: pricing}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: pricing}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pricing
  labels: {app.kubernetes.io/name: pricing}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: pricing}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: pricing
  labels: {app.kubernetes.io/name: pricing}
spec:
  scaleTargetRef: {name: pricing}
  maxReplicaCount: 8
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="pricing"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="pricing", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="pricing", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"pricing(-.*)?"}),
          2 * 4)
        threshold: "2"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: report
  labels: {app.kubernetes.io/name: report}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: report}
  template:
    metadata:
      labels: {app.kubernetes.io/name: report, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-report]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-report}
          env:
            - {name: PAZAR_LISTEN, value: "0.0.0.0:8420"}
            - {name: PAZAR_TRACE_URL, value: "http://gateway:8401/trace"}
            - name: PAZAR_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pazar-report, key: PAZAR_DATABASE_URL}}
          ports: [{name: http, containerPort: 8420}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: report
  labels: {app.kubernetes.io/name: report}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: report}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: report
  labels: {app.kubernetes.io/name: report}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: report}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: report
  labels: {app.kubernetes.io/name: report}
spec:
  scaleTargetRef: {name: report}
  maxReplicaCount: 4
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="report"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="report", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="report", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"report(-.*)?"}),
          2 * 4)
        threshold: "2"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shipping
  labels: {app.kubernetes.io/name: shipping}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: shipping}
  template:
    metadata:
      labels: {app.kubernetes.io/name: shipping, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-shipping]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-shipping}
          env:
            - {name: PAZAR_LISTEN, value: "0.0.0.0:8420"}
            - {name: PAZAR_TRACE_URL, value: "http://gateway:8401/trace"}
            - name: PAZAR_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pazar-shipping, key: PAZAR_DATABASE_URL}}
            - name: PAZAR_EASYPOST_KEY
              valueFrom: {secretKeyRef: {name: pazar-shipping, key: PAZAR_EASYPOST_KEY}}
            - name: PAZAR_EASYPOST_WEBHOOK_SECRET
              valueFrom: {secretKeyRef: {name: pazar-shipping, key: PAZAR_EASYPOST_WEBHOOK_SECRET}}
          ports: [{name: http, containerPort: 8420}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: shipping
  labels: {app.kubernetes.io/name: shipping}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: shipping}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shipping
  labels: {app.kubernetes.io/name: shipping}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: shipping}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: shipping
  labels: {app.kubernetes.io/name: shipping}
spec:
  scaleTargetRef: {name: shipping}
  maxReplicaCount: 4
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="shipping"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="shipping", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="shipping", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"shipping(-.*)?"}),
          2 * 4)
        threshold: "2"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: stock
  labels: {app.kubernetes.io/name: stock}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: stock}
  template:
    metadata:
      labels: {app.kubernetes.io/name: stock, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-stock]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-stock}
          env:
            - {name: PAZAR_LISTEN, value: "0.0.0.0:8420"}
            - {name: PAZAR_TRACE_URL, value: "http://gateway:8401/trace"}
            - name: PAZAR_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pazar-stock, key: PAZAR_DATABASE_URL}}
          ports: [{name: http, containerPort: 8420}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: stock
  labels: {app.kubernetes.io/name: stock}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: stock}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stock
  labels: {app.kubernetes.io/name: stock}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: stock}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: stock
  labels: {app.kubernetes.io/name: stock}
spec:
  scaleTargetRef: {name: stock}
  maxReplicaCount: 8
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="stock"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="stock", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="stock", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"stock(-.*)?"}),
          2 * 4)
        threshold: "2"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: trace
  labels: {app.kubernetes.io/name: trace}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: trace}
  template:
    metadata:
      labels: {app.kubernetes.io/name: trace, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-trace]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-trace}
          env:
            - {name: PAZAR_LISTEN, value: "0.0.0.0:8420"}
            - {name: PAZAR_TRACE_URL, value: "http://gateway:8401/trace"}
            - {name: PAZAR_PEERS, value: "cart=http://gateway:8401/cart,catalog=http://gateway:8401/catalog,customer=http://gateway:8401/customer,notification=http://gateway:8401/notification,order=http://gateway:8401/order,payment=http://gateway:8401/payment,pricing=http://gateway:8401/pricing,report=http://gateway:8401/report,shipping=http://gateway:8401/shipping,stock=http://gateway:8401/stock,trace=http://gateway:8401/trace"}
            - {name: PAZAR_TOPICS, value: "catalog.products,catalog.account-prices,catalog.dlq,customer.events,customer.dlq,notification.events,notification.dlq,order.events,order.dlq,payment.events,payment.dlq,pricing.rules,pricing.dlq,report.dlq,shipping.events,shipping.dlq,stock.levels,stock.dlq,staff.events,trace.dlq"}
            - name: PAZAR_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pazar-trace, key: PAZAR_DATABASE_URL}}
          ports: [{name: http, containerPort: 8420}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: trace
  labels: {app.kubernetes.io/name: trace}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: trace}
  ports: [{name: http, port: 8420, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: trace
  labels: {app.kubernetes.io/name: trace}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: trace}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: trace
  labels: {app.kubernetes.io/name: trace}
spec:
  scaleTargetRef: {name: trace}
  maxReplicaCount: 4
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="trace"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="trace", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="trace", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"trace(-.*)?"}),
          2 * 4)
        threshold: "2"
