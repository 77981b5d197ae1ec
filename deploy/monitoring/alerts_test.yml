# Run by `make lint-alerts`.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a service is down only when all its replicas are
    interval: 1m
    input_series:
      - series: up{job="pazar", service="order", instance="order-1"}
        values: 0x10
      - series: up{job="pazar", service="order", instance="order-2"}
        values: 1 1 0 1 1 0 0 0
      - series: up{job="other", service="blog"}
        values: 0x10
    alert_rule_test:
      - {alertname: PazarServiceDown, eval_time: 1m, exp_alerts: []}
      - {alertname: PazarServiceDown, eval_time: 2m, exp_alerts: []}
      - alertname: PazarServiceDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: {service: order, severity: page}
            exp_annotations:
              summary: No replica of order answers.
              runbook_url: docs/runbooks.md#service-down

  - name: one failed scrape of the database is not an outage
    interval: 1m
    input_series:
      - series: pazar_database_up{service="stock"}
        values: 1 0 1 0 0
    alert_rule_test:
      - {alertname: PazarDatabaseDown, eval_time: 1m, exp_alerts: []}
      - alertname: PazarDatabaseDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: {service: stock, severity: page}
            exp_annotations:
              summary: stock cannot reach its database.
              runbook_url: docs/runbooks.md#database-down

  - name: lag must be old and must last
    interval: 1m
    input_series:
      - series: pazar_consumer_lag_seconds{group="shipping", topic="order.events"}
        values: 0 40 0 20 80 140
      - series: pazar_consumer_lag_seconds{group="stock", topic="order.events"}
        values: 9x5
    alert_rule_test:
      - {alertname: PazarConsumerLag, eval_time: 1m, exp_alerts: []}
      - {alertname: PazarConsumerLag, eval_time: 4m, exp_alerts: []}
      - alertname: PazarConsumerLag
        eval_time: 5m
        exp_alerts:
          - exp_labels: {group: shipping, topic: order.events, severity: page}
            exp_annotations:
              summary: shipping is behind on order.events.
              runbook_url: docs/runbooks.md#consumer-lag

  - name: replicas that share a dead letter raise one alert, until it is replayed
    interval: 1m
    input_series:
      - series: pazar_dead_letters{service="payment", instance="payment-1"}
        values: 0 0 1 1 0
      - series: pazar_dead_letters{service="payment", instance="payment-2"}
        values: 0 0 1 1 0
    alert_rule_test:
      - {alertname: PazarDeadLetters, eval_time: 1m, exp_alerts: []}
      - {alertname: PazarDeadLetters, eval_time: 4m, exp_alerts: []}
      - alertname: PazarDeadLetters
        eval_time: 3m
        exp_alerts:
          - exp_labels: {service: payment, severity: page}
            exp_annotations:
              summary: payment has parked events or jobs.
              runbook_url: docs/runbooks.md#dead-letters

  - name: an outbox may be a little behind
    interval: 1m
    input_series:
      - series: pazar_outbox_age_seconds{service="order"}
        values: 2 25 25 85 145
    alert_rule_test:
      - {alertname: PazarOutboxAge, eval_time: 2m, exp_alerts: []}
      - alertname: PazarOutboxAge
        eval_time: 4m
        exp_alerts:
          - exp_labels: {service: order, severity: page}
            exp_annotations:
              summary: The events of order are not reaching Kafka.
              runbook_url: docs/runbooks.md#outbox-age

  - name: a breaker that closes at once wakes nobody
    interval: 1m
    input_series:
      - series: pazar_breaker_open{service="payment", peer="stripe"}
        values: 0 1 0 1 1
    alert_rule_test:
      - {alertname: PazarBreakerOpen, eval_time: 1m, exp_alerts: []}
      - {alertname: PazarBreakerOpen, eval_time: 2m, exp_alerts: []}
      - alertname: PazarBreakerOpen
        eval_time: 4m
        exp_alerts:
          - exp_labels: {service: payment, peer: stripe, severity: page}
            exp_annotations:
              summary: payment has stopped calling stripe.
              runbook_url: docs/runbooks.md#breaker-open

  - name: jobs get a quarter of an hour to recover
    interval: 1m
    input_series:
      - series: pazar_jobs_failing{service="shipping"}
        values: 0 3x20
    alert_rule_test:
      - {alertname: PazarJobsFailing, eval_time: 15m, exp_alerts: []}
      - alertname: PazarJobsFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: {service: shipping, severity: ticket}
            exp_annotations:
              summary: Jobs of shipping keep failing.
              runbook_url: docs/runbooks.md#jobs-failing

  - name: 94% fires; 96% does not, nor does a cache that is hardly used
    interval: 1m
    input_series:
      - series: pazar_cache_requests_total{service="pricing", cache="quotes", result="hit"}
        values: 0+940x15
      - series: pazar_cache_requests_total{service="pricing", cache="quotes", result="miss"}
        values: 0+60x15
      - series: pazar_cache_requests_total{service="pricing", cache="sheets", result="hit"}
        values: 0+480x15
      - series: pazar_cache_requests_total{service="pricing", cache="sheets", result="redis_hit"}
        values: 0+480x15
      - series: pazar_cache_requests_total{service="pricing", cache="sheets", result="miss"}
        values: 0+40x15
      - series: pazar_cache_requests_total{service="pricing", cache="idle", result="miss"}
        values: 0+60x15
    alert_rule_test:
      - {alertname: PazarCacheHitRate, eval_time: 3m, exp_alerts: []}
      - alertname: PazarCacheHitRate
        eval_time: 12m
        exp_alerts:
          - exp_labels: {service: pricing, cache: quotes, severity: ticket}
            exp_annotations:
              summary: The hit rate of pricing's quotes cache is under 95%.
              runbook_url: docs/runbooks.md#cache-hit-rate

  - name: a busy cache that has never had a hit fires
    interval: 1m
    input_series:
      - series: pazar_cache_requests_total{service="pricing", cache="quotes", result="miss"}
        values: 0+6000x15
    alert_rule_test:
      - alertname: PazarCacheHitRate
        eval_time: 12m
        exp_alerts:
          - exp_labels: {service: pricing, cache: quotes, severity: ticket}
            exp_annotations:
              summary: The hit rate of pricing's quotes cache is under 95%.
              runbook_url: docs/runbooks.md#cache-hit-rate

  - name: the services' statements add up
    interval: 1m
    input_series:
      - series: pazar_sql_statements_total{service="order"}
        values: 0+180000x20
      - series: pazar_sql_statements_total{service="stock"}
        values: 0+60000x9 720000+180000x10
    alert_rule_test:
      - {alertname: PazarDatabaseLoad, eval_time: 9m, exp_alerts: []}
      - alertname: PazarDatabaseLoad
        eval_time: 18m
        exp_alerts:
          - exp_labels: {severity: ticket}
            exp_annotations:
              summary: PostgreSQL runs more than 5,000 statements a second.
              runbook_url: docs/runbooks.md#database-load
