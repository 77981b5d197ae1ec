# Where the scalers find Prometheus, on port 9090.
apiVersion: v1
kind: Service
metadata: {name: prometheus}
spec:
  type: ExternalName
  externalName: prometheus.example
