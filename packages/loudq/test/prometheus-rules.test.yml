rule_files: [../prometheus-rules.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'loudq_queue_jobs{loudq_namespace="n", queue="dying", state="dead", instance="a"}', values: "3x30" }
      - { series: 'loudq_queue_jobs{loudq_namespace="n", queue="dying", state="dead", instance="b"}', values: "3x30" }
      - { series: 'loudq_queue_jobs{loudq_namespace="n", queue="forgotten", state="ready"}', values: "9x30" }
      - { series: 'loudq_queue_jobs{loudq_namespace="n", queue="busy", state="ready"}', values: "9x30" }
      - { series: 'loudq_attempts_total{loudq_namespace="n", queue="busy"}', values: "0+5x30" }
      - { series: 'loudq_worker_healthy{instance="a"}', values: "0x10" }
    alert_rule_test:
      - alertname: LoudqDeadLetters
        eval_time: 5m
        exp_alerts:
          - exp_labels: { loudq_namespace: "n", queue: dying }
            exp_annotations: { summary: "dying has 3 dead letters. Run: loudq dlq groups" }
      - alertname: LoudqBacklogNotConsumed
        eval_time: 20m
        exp_alerts:
          - exp_labels: { loudq_namespace: "n", queue: forgotten }
            exp_annotations: { summary: "forgotten has due jobs, and no worker is taking any." }
      - alertname: LoudqWorkerUnhealthy
        eval_time: 5m
        exp_alerts:
          - exp_labels: { instance: a }
            exp_annotations: { summary: "a is unhealthy. See its /health/ready." }
      - { alertname: LoudqSilent, eval_time: 5m, exp_alerts: [] }
      - alertname: LoudqSilent
        eval_time: 25m
        exp_alerts:
          - exp_annotations: { summary: "No loudq worker is reporting." }
