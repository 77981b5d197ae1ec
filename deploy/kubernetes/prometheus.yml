# Add this job to your Prometheus. The scalers and the alerts need its name and its `service` label.
scrape_configs:
  - job_name: pazar
    scrape_interval: 15s
    kubernetes_sd_configs:
      - role: pod
        namespaces: {names: [pazar]}
        selectors: [{role: pod, label: app.kubernetes.io/component=service}]
    relabel_configs:
      - {source_labels: [__meta_kubernetes_pod_label_app_kubernetes_io_name], target_label: service}
      - {source_labels: [__meta_kubernetes_pod_name], target_label: instance}
