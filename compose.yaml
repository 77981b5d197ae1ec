# The stack of `pazar up`, with a container for each process, at http://127.0.0.1:8400.
#
#   docker compose up --detach --build
#   docker compose exec gateway pazar env
#
# `configure` writes the secrets and each process's script into the shared volume, from the same
# manifests and templates as `pazar up`. Your own settings go into .env, as PAZAR_ variables.
name: pazar

volumes:
  home:

x-step: &step
  image: pazar:local
  pull_policy: never
  init: true
  volumes: ["home:/var/lib/pazar"]

x-server: &server
  <<: *step
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    configure: {condition: service_completed_successfully}

x-service: &service
  <<: *server
  depends_on:
    databases: {condition: service_completed_successfully}
    kafka: {condition: service_started}
    redis: {condition: service_started}
    redis-cache: {condition: service_started}

services:
  configure:
    <<: *step
    build: {context: ., dockerfile: deploy/Dockerfile}
    pull_policy: build
    command: pazar containers configure
    env_file: [{path: .env, required: false}]

  postgres:
    <<: *server
    command: bash run/postgres.sh
    stop_signal: SIGINT
    shm_size: 256m
    healthcheck:
      test: pg_isready --host 127.0.0.1 --port 8403
      interval: 2s
      retries: 60
  databases:
    <<: *step
    command: sh run/databases.sh psql
    depends_on:
      postgres: {condition: service_healthy}
  kafka: {<<: *server, command: bash run/kafka.sh}
  redis: {<<: *server, command: bash run/redis.sh}
  redis-cache: {<<: *server, command: bash run/redis-cache.sh}
  opensearch: {<<: *server, command: bash run/opensearch.sh}
  sandbox:
    <<: *server
    command: bash run/sandbox.sh
    ports: ["127.0.0.1:8410:8410"]

  gateway:
    <<: *server
    command: bash run/gateway.sh
    stop_signal: SIGQUIT
    ports: ["127.0.0.1:8400:8400"]

  seed:
    <<: *step
    command: pazar containers seed
    depends_on: [gateway, sandbox]

  # The rest is made by `make generated` from the manifests.
  cart: {<<: *service, command: bash run/cart-1.sh}
  catalog: {<<: *service, command: bash run/catalog-1.sh}
  customer: {<<: *service, command: bash run/customer-1.sh}
  notification: {<<: *service, command: bash run/notification-1.sh}
  order: {<<: *service, command: bash run/order-1.sh}
  payment: {<<: *service, command: bash run/payment-1.sh}
  pricing: {<<: *service, command: bash run/pricing-1.sh}
  report: {<<: *service, command: bash run/report-1.sh}
  shipping: {<<: *service, command: bash run/shipping-1.sh}
  stock: {<<: *service, command: bash run/stock-1.sh}
  trace: {<<: *service, command: bash run/trace-1.sh}
