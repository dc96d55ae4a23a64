currency: USD
rates: {vcoreHour: 0.035, memoryGbHour: 0.005, gpu: 0.45}
priceChanges:
  - from: 2025-03-04
    rates: {vcoreHour: 0.032}
costCentres:
  - name: Production
    queues: [root.prod]
idle: separate
