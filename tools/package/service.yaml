apiVersion: apps/v1
kind: Deployment
metadata:
  name: @name@
  labels: {app.kubernetes.io/name: @name@}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: @name@}
  template:
    metadata:
      labels: {app.kubernetes.io/name: @name@, app.kubernetes.io/component: service}
    spec:
      terminationGracePeriodSeconds: 65
      containers:
        - name: pazar
          command: [pazar-@name@]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
            - secretRef: {name: pazar-@name@}
          env:
@env@
          ports: [{name: http, containerPort: @port@}]
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
          # It listens only once it has migrated.
          startupProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 2, failureThreshold: 300}
          readinessProbe: {httpGet: {path: @readiness@, port: http}, periodSeconds: 2, timeoutSeconds: 2}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          # It serves until cluster DNS has forgotten it, and then drains on TERM.
          lifecycle: {preStop: {sleep: {seconds: 35}}}
---
# Headless, so that the gateway spreads requests, and not only connections, over the pods.
apiVersion: v1
kind: Service
metadata:
  name: @name@
  labels: {app.kubernetes.io/name: @name@}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: @name@}
  ports: [{name: http, port: @port@, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: @name@
  labels: {app.kubernetes.io/name: @name@}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: @name@}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: @name@
  labels: {app.kubernetes.io/name: @name@}
spec:
  scaleTargetRef: {name: @name@}
  maxReplicaCount: @ceiling@
  triggers:
    # A replica for every 50 requests that wait.
    - type: prometheus
      name: queue-depth
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(avg_over_time(pazar_http_requests_in_flight{job="pazar", service="@name@"}[1m]))
        threshold: "50"
    # Of buyers' reads, once there are ten a second. Writes may wait for a provider.
    - type: prometheus
      name: p95
      metricType: Value
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          histogram_quantile(0.95, sum by (le) (rate(pazar_http_request_seconds_bucket{
          job="pazar", service="@name@", method="GET", route=~"/v1/.*"}[1m])))
          and sum(rate(pazar_http_request_seconds_count{
          job="pazar", service="@name@", method="GET", route=~"/v1/.*"}[1m])) >= 10
        threshold: "0.1"
    # A replica for every 2 s of lag, but no more than a topic has partitions.
    - type: prometheus
      name: lag
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: >-
          clamp_max(max(pazar_consumer_lag_seconds{job="pazar", group=~"@name@(-.*)?"}),
          2 * @partitions@)
        threshold: "2"
