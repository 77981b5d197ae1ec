# A place to run `pazar` commands: kubectl exec deploy/toolbox -- pazar trace 100001
apiVersion: apps/v1
kind: Deployment
metadata:
  name: toolbox
  labels: &name {app.kubernetes.io/name: toolbox}
spec:
  replicas: 1
  selector: {matchLabels: *name}
  template:
    metadata: {labels: *name}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: pazar
          command: [bash, -c, pazar containers configure && exec sleep infinity]
          envFrom:
            - configMapRef: {name: pazar}
            - secretRef: {name: pazar}
          resources:
            requests: {cpu: 10m, memory: 32Mi}
            limits: {memory: 1Gi}
