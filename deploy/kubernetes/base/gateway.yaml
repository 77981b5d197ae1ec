# nginx, configured at its start from the manifests in the image. It holds no secret.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: &name {app.kubernetes.io/name: gateway}
spec:
  selector: {matchLabels: *name}
  template:
    metadata: {labels: *name}
    spec:
      terminationGracePeriodSeconds: 50
      containers:
        - name: pazar
          command:
            - bash
            - -c
            - pazar containers configure --domain "$SERVICE_DOMAIN" && exec bash run/gateway.sh
          envFrom:
            - configMapRef: {name: pazar}
          ports:
            - {name: public, containerPort: 8400}
            - {name: internal, containerPort: 8401}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
          readinessProbe:
            httpGet: {path: /readyz, port: public}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: public}
            timeoutSeconds: 5
          lifecycle:
            # TERM would cut requests off. After QUIT nginx finishes them, for at most 30 s.
            preStop:
              exec:
                command: [bash, -c, 'sleep 10; kill -QUIT "$(<run/gateway.pid)"; sleep 35']
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
  labels: &name {app.kubernetes.io/name: gateway}
spec:
  selector: *name
  ports:
    - {name: public, port: 8400, targetPort: public}
    - {name: internal, port: 8401, targetPort: internal}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
  labels: &name {app.kubernetes.io/name: gateway}
spec:
  selector: {matchLabels: *name}
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: gateway
  labels: {app.kubernetes.io/name: gateway}
spec:
  scaleTargetRef: {name: gateway}
  maxReplicaCount: 8
  triggers:
    # nginx exports no metrics, but passes on every request that the services count.
    - type: prometheus
      name: requests
      metadata:
        serverAddress: http://prometheus.pazar.svc:9090
        query: sum(rate(pazar_http_request_seconds_count{job="pazar"}[1m]))
        threshold: "4000"
