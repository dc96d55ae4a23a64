# Example prices, made up for the demo. docs/chargeback.md explains each setting.
currency: USD

rates:
  vcoreHour: 0.035
  memoryGbHour: 0.005 # 1 GB is 1,024 MB
  # Any other resource, named as the scheduler names it: the price of one unit for an hour.
  yarn.io/gpu: 0.45

# From midnight on that date, in the bill's time zone. Prices left out stay as they were.
priceChanges:
  - from: 2026-07-01
    rates:
      vcoreHour: 0.032

# The first centre that matches takes the tenant. A queue's pattern covers its descendants.
costCentres:
  - name: Data platform
    queues: [root.prod, root.recovery, root.batch.backfill]
    users: ["svc-*-etl", "svc-*-stream", svc-crm-sync]
  - name: Analytics
    queues: [root.analytics]
    users: ["svc-sql-*", "svc-nb-*", svc-dashboards]
  - name: Machine learning
    queues: ["root.ml.*"]
    users: ["svc-train-*", "svc-score-*", "svc-embed-*"]

billBy: allocation # or: usage, greater
idle: separate # or: shared
