apiVersion: apps/v1
kind: Deployment
metadata: {name: every}
spec:
  # A new pod is ready before an old one leaves.
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  minReadySeconds: 5
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {}
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: pazar
          image: pazar
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: home, mountPath: /var/lib/pazar}
            - {name: certificates, mountPath: /etc/pazar/certificates, readOnly: true}
      volumes:
        - {name: home, emptyDir: {}}
        - {name: certificates, configMap: {name: pazar-certificates, optional: true}}
