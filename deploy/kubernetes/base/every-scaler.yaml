apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: every}
spec:
  minReplicaCount: 2
  advanced:
    horizontalPodAutoscalerConfig:
      # Up at once. Down after ten calm minutes, by one pod every five.
      behavior:
        scaleUp:
          stabilizationWindowSeconds: 0
          policies: [{type: Pods, value: 8, periodSeconds: 15}]
        scaleDown:
          stabilizationWindowSeconds: 600
          policies: [{type: Pods, value: 1, periodSeconds: 300}]
