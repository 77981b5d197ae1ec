cluster.name: pazar
node.name: pazar
discovery.type: single-node
network.host: "@listen_host@"
http.port: "@opensearch_port@"
transport.host: 127.0.0.1
transport.port: "@opensearch_transport_port@"

# The watermarks are shares of the whole disk, and would freeze the index with gigabytes free.
cluster.routing.allocation.disk.threshold_enabled: false

@overrides@
