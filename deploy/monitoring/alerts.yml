# These expect a scrape job named `pazar` whose targets have a `service` label, as
# `pazar prometheus` writes it. alerts_test.yml has a case for each that fires, and one that does not.
groups:
  - name: pazar
    rules:
      - alert: PazarServiceDown
        expr: max by (service) (up{job="pazar"}) == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "No replica of {{ $labels.service }} answers."
          runbook_url: docs/runbooks.md#service-down

      - alert: PazarDatabaseDown
        expr: max by (service) (pazar_database_up) == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.service }} cannot reach its database."
          runbook_url: docs/runbooks.md#database-down

      - alert: PazarConsumerLag
        expr: max by (group, topic) (pazar_consumer_lag_seconds) > 10
        for: 2m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.group }} is behind on {{ $labels.topic }}."
          runbook_url: docs/runbooks.md#consumer-lag

      - alert: PazarDeadLetters
        expr: max by (service) (pazar_dead_letters) > 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.service }} has parked events or jobs."
          runbook_url: docs/runbooks.md#dead-letters

      - alert: PazarOutboxAge
        expr: max by (service) (pazar_outbox_age_seconds) > 30
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "The events of {{ $labels.service }} are not reaching Kafka."
          runbook_url: docs/runbooks.md#outbox-age

      # A breaker closes only when a call succeeds, so on a quiet shop it outlasts the outage.
      - alert: PazarBreakerOpen
        expr: max by (service, peer) (pazar_breaker_open) == 1
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.service }} has stopped calling {{ $labels.peer }}."
          runbook_url: docs/runbooks.md#breaker-open

      - alert: PazarJobsFailing
        expr: max by (service) (pazar_jobs_failing) > 0
        for: 15m
        labels: {severity: ticket}
        annotations:
          summary: "Jobs of {{ $labels.service }} keep failing."
          runbook_url: docs/runbooks.md#jobs-failing

      # Below ten requests a second the misses cost nothing, and a few would swing the rate.
      - alert: PazarCacheHitRate
        expr: |
          sum by (service, cache) (rate(pazar_cache_requests_total{result=~"miss|stale"}[5m]))
            / (sum by (service, cache) (rate(pazar_cache_requests_total[5m])) > 10)
            > 0.05
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "The hit rate of {{ $labels.service }}'s {{ $labels.cache }} cache is under 95%."
          runbook_url: docs/runbooks.md#cache-hit-rate

      - alert: PazarDatabaseLoad
        expr: sum(rate(pazar_sql_statements_total[1m])) > 5000
        for: 5m
        labels: {severity: ticket}
        annotations:
          summary: "PostgreSQL runs more than 5,000 statements a second."
          runbook_url: docs/runbooks.md#database-load
