openapi: 3.1.0
info:
  title: Tenantmeter
  version: "1"
  description: >-
    What each tenant of a YARN or YuniKorn cluster held, used and waited for. CPU is in vcores and
    memory in MB (2^20 bytes). Null means unknown. Later versions may add fields. A parameter that
    a route does not list is refused with 400.
security: [{}, {basic: []}, {bearer: []}]
paths:
  /v1/clusters:
    get:
      operationId: listClusters
      summary: Each cluster with its observed span.
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/ClusterList"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/clusters/{cluster}:
    delete:
      operationId: forgetCluster
      summary: "Remove all of a cluster, for good."
      description: Needs a credential with no limit.
      parameters:
        - {$ref: "#/components/parameters/cluster"}
        - {name: confirm, in: query, required: true, schema: {type: string}, description: The cluster's name again.}
        - {$ref: "#/components/parameters/timeoutSeconds"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Forgotten"}}
        "202":
          description: Ordered, but not applied yet.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Forgotten"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/clusters/{cluster}/report:
    get:
      operationId: getReport
      summary: Each tenant over the selected time.
      parameters:
        - {$ref: "#/components/parameters/cluster"}
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/month"}
        - {$ref: "#/components/parameters/day"}
        - {$ref: "#/components/parameters/last"}
        - {$ref: "#/components/parameters/tenantType"}
        - {$ref: "#/components/parameters/rollup"}
        - {$ref: "#/components/parameters/daysOfWeek"}
        - {$ref: "#/components/parameters/startHourOfDay"}
        - {$ref: "#/components/parameters/endHourOfDay"}
        - {$ref: "#/components/parameters/timeZone"}
        - {$ref: "#/components/parameters/format"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Report"}}
            text/csv: {schema: {type: string}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/clusters/{cluster}/series:
    get:
      operationId: getSeries
      summary: The same rows for each step.
      parameters:
        - {$ref: "#/components/parameters/cluster"}
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/month"}
        - {$ref: "#/components/parameters/day"}
        - {$ref: "#/components/parameters/last"}
        - {$ref: "#/components/parameters/tenantType"}
        - {$ref: "#/components/parameters/rollup"}
        - {$ref: "#/components/parameters/daysOfWeek"}
        - {$ref: "#/components/parameters/startHourOfDay"}
        - {$ref: "#/components/parameters/endHourOfDay"}
        - {$ref: "#/components/parameters/timeZone"}
        - {name: step, in: query, schema: {type: string, enum: [minute, hour, day, month], default: hour}}
        - {name: tenant, in: query, schema: {type: string}, description: Only this tenant's rows.}
        - {$ref: "#/components/parameters/format"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Series"}}
            text/csv: {schema: {type: string}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/clusters/{cluster}/queues:
    get:
      operationId: getQueues
      summary: The queue tree at the cluster's latest event.
      parameters:
        - {$ref: "#/components/parameters/cluster"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/QueueTree"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/clusters/{cluster}/applications:
    get:
      operationId: listApplications
      summary: The applications behind a tenant's row.
      parameters:
        - {$ref: "#/components/parameters/cluster"}
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/month"}
        - {$ref: "#/components/parameters/day"}
        - {$ref: "#/components/parameters/last"}
        - {$ref: "#/components/parameters/tenantType"}
        - {$ref: "#/components/parameters/rollup"}
        - {$ref: "#/components/parameters/daysOfWeek"}
        - {$ref: "#/components/parameters/startHourOfDay"}
        - {$ref: "#/components/parameters/endHourOfDay"}
        - {$ref: "#/components/parameters/timeZone"}
        - {name: tenant, in: query, required: true, schema: {type: string}}
        - {name: order, in: query, schema: {type: string, enum: [MEMORY, VCORES, UNUSED_MEMORY, UNUSED_VCORES], default: MEMORY}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000000, default: 20}}
        - {$ref: "#/components/parameters/format"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Applications"}}
            text/csv: {schema: {type: string}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/clusters/{cluster}/chargeback:
    get:
      operationId: getChargeback
      summary: What each tenant owes.
      parameters:
        - {$ref: "#/components/parameters/cluster"}
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/month"}
        - {$ref: "#/components/parameters/day"}
        - {$ref: "#/components/parameters/last"}
        - {$ref: "#/components/parameters/tenantType"}
        - {$ref: "#/components/parameters/rollup"}
        - {$ref: "#/components/parameters/daysOfWeek"}
        - {$ref: "#/components/parameters/startHourOfDay"}
        - {$ref: "#/components/parameters/endHourOfDay"}
        - {$ref: "#/components/parameters/timeZone"}
        - {name: vcoreHour, in: query, schema: {type: number}, description: "With the other two, replaces the rates of the server."}
        - {name: memoryGbHour, in: query, schema: {type: number}, description: "With the other two, replaces the rates of the server."}
        - {name: currency, in: query, schema: {type: string}, description: "With the other two, replaces the rates of the server."}
        - {$ref: "#/components/parameters/format"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Bill"}}
            text/csv: {schema: {type: string}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/clusters/{cluster}/findings:
    get:
      operationId: getFindings
      summary: What an operator should look at.
      parameters:
        - {$ref: "#/components/parameters/cluster"}
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/month"}
        - {$ref: "#/components/parameters/day"}
        - {$ref: "#/components/parameters/last"}
        - {$ref: "#/components/parameters/tenantType"}
        - {$ref: "#/components/parameters/rollup"}
        - {$ref: "#/components/parameters/daysOfWeek"}
        - {$ref: "#/components/parameters/startHourOfDay"}
        - {$ref: "#/components/parameters/endHourOfDay"}
        - {$ref: "#/components/parameters/timeZone"}
        - {$ref: "#/components/parameters/format"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Findings"}}
            text/csv: {schema: {type: string}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/clusters/{cluster}/open-containers:
    get:
      operationId: listOpenContainers
      summary: The oldest containers that have not ended.
      description: Needs a credential with no limit.
      parameters:
        - {$ref: "#/components/parameters/cluster"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 10000, default: 20}}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/OpenContainerList"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/status:
    get:
      operationId: getStatus
      summary: "Lag, counts and dead letters of all instances together."
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Status"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/connection:
    get:
      operationId: getConnection
      summary: Where publishers send events.
      description: Needs a credential with no limit.
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Connection"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/sync:
    post:
      operationId: sync
      summary: Wait until reports include all that was published before this call.
      description: Needs a credential with no limit.
      parameters:
        - {$ref: "#/components/parameters/timeoutSeconds"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Message"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /health/live:
    get:
      operationId: live
      summary: 200 unless the pipeline has stopped for good.
      security: []
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Message"}}
        "503": {$ref: "#/components/responses/Unavailable"}
  /health/ready:
    get:
      operationId: ready
      summary: 200 while this instance's pipeline is running.
      security: []
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Message"}}
        "503": {$ref: "#/components/responses/Unavailable"}
  /metrics:
    get:
      operationId: getMetrics
      summary: Prometheus metrics.
      responses:
        "200":
          description: The answer.
          content:
            text/plain: {schema: {type: string}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /openapi.yaml:
    get:
      operationId: getOpenApi
      summary: This document.
      responses:
        "200":
          description: The answer.
          content:
            application/yaml: {schema: {type: string}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /api/version:
    get:
      operationId: getClouderaVersion
      summary: "Cloudera Manager's API version, such as v19."
      responses:
        "200":
          description: The answer.
          content:
            text/plain: {schema: {type: string}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /api/{version}/clusters:
    get:
      operationId: listClouderaClusters
      summary: "The clusters, as Cloudera Manager lists them."
      parameters:
        - {$ref: "#/components/parameters/version"}
        - {$ref: "#/components/parameters/view"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/ApiClusterList"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /api/{version}/clusters/{cluster}:
    get:
      operationId: getClouderaCluster
      summary: One cluster.
      parameters:
        - {$ref: "#/components/parameters/version"}
        - {$ref: "#/components/parameters/cluster"}
        - {$ref: "#/components/parameters/view"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/ApiCluster"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /api/{version}/clusters/{cluster}/services:
    get:
      operationId: listClouderaServices
      summary: "One service, named yarn."
      parameters:
        - {$ref: "#/components/parameters/version"}
        - {$ref: "#/components/parameters/cluster"}
        - {$ref: "#/components/parameters/view"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/ApiServiceList"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /api/{version}/clusters/{cluster}/services/{service}:
    get:
      operationId: getClouderaService
      summary: A YARN service of any name.
      parameters:
        - {$ref: "#/components/parameters/version"}
        - {$ref: "#/components/parameters/cluster"}
        - {$ref: "#/components/parameters/service"}
        - {$ref: "#/components/parameters/view"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/ApiService"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /api/{version}/clusters/{cluster}/services/{service}/yarnUtilization:
    get:
      operationId: getYarnUtilization
      summary: The report in Cloudera Manager's shape.
      parameters:
        - {$ref: "#/components/parameters/version"}
        - {$ref: "#/components/parameters/cluster"}
        - {$ref: "#/components/parameters/service"}
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/month"}
        - {$ref: "#/components/parameters/day"}
        - {$ref: "#/components/parameters/last"}
        - {$ref: "#/components/parameters/tenantType"}
        - {$ref: "#/components/parameters/rollup"}
        - {$ref: "#/components/parameters/daysOfWeek"}
        - {$ref: "#/components/parameters/startHourOfDay"}
        - {$ref: "#/components/parameters/endHourOfDay"}
        - {$ref: "#/components/parameters/timeZone"}
        - {$ref: "#/components/parameters/view"}
      responses:
        "200":
          description: The answer.
          content:
            application/json: {schema: {$ref: "#/components/schemas/ApiYarnUtilization"}}
        4XX: {$ref: "#/components/responses/Refused"}
        "503": {$ref: "#/components/responses/Unavailable"}
components:
  securitySchemes:
    basic: {type: http, scheme: basic}
    bearer: {type: http, scheme: bearer}
  responses:
    Refused:
      description: >-
        400 names a bad parameter; 401 lacks a valid credential; 403 is beyond the credential's
        limit or comes from another site; 404 is an unknown cluster; 413 is too large.
      content:
        application/json: {schema: {$ref: "#/components/schemas/Message"}}
    Unavailable:
      description: No whole answer can be given now.
      headers:
        Retry-After: {schema: {type: integer}, description: Seconds.}
      content:
        application/json: {schema: {$ref: "#/components/schemas/Message"}}
  parameters:
    cluster: {name: cluster, in: path, required: true, schema: {type: string}}
    version: {name: version, in: path, required: true, schema: {type: string}, description: v18 or later.}
    service: {name: service, in: path, required: true, schema: {type: string}, description: Any name.}
    from: {name: from, in: query, schema: {type: string}, description: "Included. ISO-8601, a date, epoch milliseconds, now, today or yesterday."}
    to: {name: to, in: query, schema: {type: string}, description: Excluded; spelt as from. A date means the start of that day.}
    month: {name: month, in: query, schema: {type: string}, description: "A calendar month such as 2026-03, in place of from and to."}
    day: {name: day, in: query, schema: {type: string}, description: "A date, today or yesterday, in place of from and to."}
    last: {name: last, in: query, schema: {type: string}, description: "The time up to now, such as 90m, 24h, 7d or 4w, in place of from and to."}
    tenantType: {name: tenantType, in: query, schema: {type: string, enum: [POOL, USER], default: POOL}}
    rollup: {name: rollup, in: query, schema: {type: boolean, default: false}, description: Whether a queue's row covers its descendants.}
    daysOfWeek: {name: daysOfWeek, in: query, schema: {type: array, items: {type: integer, minimum: 1, maximum: 7}}, description: 1 is Monday.}
    startHourOfDay: {name: startHourOfDay, in: query, schema: {type: integer, minimum: 0, maximum: 23, default: 0}}
    endHourOfDay: {name: endHourOfDay, in: query, schema: {type: integer, minimum: 0, maximum: 23, default: 23}, description: "Included. Below the start, the hours wrap midnight."}
    timeZone: {name: timeZone, in: query, schema: {type: string, default: UTC}, description: "Of dates, days, hours and steps."}
    format: {name: format, in: query, schema: {type: string, enum: [json, csv], default: json}}
    timeoutSeconds: {name: timeoutSeconds, in: query, schema: {type: integer, minimum: 0, maximum: 600, default: 30}}
    view: {name: view, in: query, schema: {type: string}, description: Accepted and ignored.}
  schemas:
    Message:
      type: object
      required: [message]
      properties:
        message: {type: string}
    ClusterList:
      type: object
      required: [clusters]
      properties:
        clusters: {type: array, items: {$ref: "#/components/schemas/ClusterSpan"}}
    ClusterSpan:
      type: object
      required: [cluster, from, to, finalBefore]
      properties:
        cluster: {type: string}
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        finalBefore: {type: [string, "null"], format: date-time, description: Time before this never changes.}
    Report:
      type: object
      required: [cluster, from, to, tenantType, seconds, silentSeconds, tenants, totals,
        finalBefore, caughtUp]
      properties:
        cluster: {type: string}
        from: {type: [string, "null"], format: date-time, description: After widening and clipping; null if nothing remains.}
        to: {type: [string, "null"], format: date-time}
        tenantType: {type: string, enum: [POOL, USER]}
        seconds: {type: number, description: The selected time inside the observed span.}
        silentSeconds: {type: number, description: The part of that in minutes with no event.}
        tenants: {type: array, items: {$ref: "#/components/schemas/TenantRow"}}
        totals: {$ref: "#/components/schemas/Totals"}
        finalBefore: {type: [string, "null"], format: date-time, description: Time before this never changes.}
        caughtUp: {type: boolean, description: False while input or corrections are known that the answer lacks.}
    Series:
      type: object
      required: [cluster, tenantType, step, windows, finalBefore, caughtUp]
      properties:
        cluster: {type: string}
        tenantType: {type: string, enum: [POOL, USER]}
        step: {type: string, enum: [MINUTE, HOUR, DAY, MONTH]}
        windows: {type: array, items: {$ref: "#/components/schemas/Window"}}
        finalBefore: {type: [string, "null"], format: date-time, description: Time before this never changes.}
        caughtUp: {type: boolean, description: False while input or corrections are known that the answer lacks.}
    Window:
      type: object
      description: "One step. Its bounds are those of the calendar, not clipped."
      required: [from, to, seconds, silentSeconds, tenants, totals]
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        seconds: {type: number, description: The selected time inside the observed span.}
        silentSeconds: {type: number, description: The part of that in minutes with no event.}
        tenants: {type: array, items: {$ref: "#/components/schemas/TenantRow"}}
        totals: {$ref: "#/components/schemas/Totals"}
    ApiYarnTenantUtilization:
      type: object
      description: Cloudera Manager's 16 fields. docs/fields.md has the formulas.
      required: [tenantName, avgYarnCpuAllocation, avgYarnCpuUtilization, avgYarnCpuUnusedCapacity,
        avgYarnCpuSteadyFairShare, avgYarnPoolAllocatedCpuDuringContention,
        avgYarnPoolFairShareCpuDuringContention, avgYarnPoolSteadyFairShareCpuDuringContention,
        avgYarnContainerWaitRatio, avgYarnMemoryAllocation, avgYarnMemoryUtilization,
        avgYarnMemoryUnusedCapacity, avgYarnMemorySteadyFairShare,
        avgYarnPoolAllocatedMemoryDuringContention, avgYarnPoolFairShareMemoryDuringContention,
        avgYarnPoolSteadyFairShareMemoryDuringContention]
      properties:
        tenantName: {type: string}
        avgYarnCpuAllocation: {type: [number, "null"]}
        avgYarnCpuUtilization: {type: [number, "null"]}
        avgYarnCpuUnusedCapacity: {type: [number, "null"]}
        avgYarnCpuSteadyFairShare: {type: [number, "null"]}
        avgYarnPoolAllocatedCpuDuringContention: {type: [number, "null"]}
        avgYarnPoolFairShareCpuDuringContention: {type: [number, "null"]}
        avgYarnPoolSteadyFairShareCpuDuringContention: {type: [number, "null"]}
        avgYarnContainerWaitRatio: {type: [number, "null"]}
        avgYarnMemoryAllocation: {type: [number, "null"]}
        avgYarnMemoryUtilization: {type: [number, "null"]}
        avgYarnMemoryUnusedCapacity: {type: [number, "null"]}
        avgYarnMemorySteadyFairShare: {type: [number, "null"]}
        avgYarnPoolAllocatedMemoryDuringContention: {type: [number, "null"]}
        avgYarnPoolFairShareMemoryDuringContention: {type: [number, "null"]}
        avgYarnPoolSteadyFairShareMemoryDuringContention: {type: [number, "null"]}
    TenantRow:
      type: object
      description: One tenant. docs/fields.md has the formulas.
      required: [tenantName, avgYarnCpuAllocation, avgYarnCpuUtilization, avgYarnCpuUnusedCapacity,
        avgYarnCpuSteadyFairShare, avgYarnPoolAllocatedCpuDuringContention,
        avgYarnPoolFairShareCpuDuringContention, avgYarnPoolSteadyFairShareCpuDuringContention,
        avgYarnContainerWaitRatio, avgYarnMemoryAllocation, avgYarnMemoryUtilization,
        avgYarnMemoryUnusedCapacity, avgYarnMemorySteadyFairShare,
        avgYarnPoolAllocatedMemoryDuringContention, avgYarnPoolFairShareMemoryDuringContention,
        avgYarnPoolSteadyFairShareMemoryDuringContention, vcoreSeconds, memoryMbSeconds,
        otherResourceSeconds, cpuUsageCoverage, memoryUsageCoverage, peakVcores, peakMemoryMb,
        contentionSeconds, containersStarted, containersPreempted, rejections, dominantShare,
        dominantResource, usedVcoreSeconds, usedMemoryMbSeconds, contentionClusterFullSeconds,
        contentionAtMaxSeconds, contentionBelowFairShareSeconds, aboveFairShareSeconds]
      properties:
        tenantName: {type: string}
        avgYarnCpuAllocation: {type: [number, "null"]}
        avgYarnCpuUtilization: {type: [number, "null"]}
        avgYarnCpuUnusedCapacity: {type: [number, "null"]}
        avgYarnCpuSteadyFairShare: {type: [number, "null"]}
        avgYarnPoolAllocatedCpuDuringContention: {type: [number, "null"]}
        avgYarnPoolFairShareCpuDuringContention: {type: [number, "null"]}
        avgYarnPoolSteadyFairShareCpuDuringContention: {type: [number, "null"]}
        avgYarnContainerWaitRatio: {type: [number, "null"]}
        avgYarnMemoryAllocation: {type: [number, "null"]}
        avgYarnMemoryUtilization: {type: [number, "null"]}
        avgYarnMemoryUnusedCapacity: {type: [number, "null"]}
        avgYarnMemorySteadyFairShare: {type: [number, "null"]}
        avgYarnPoolAllocatedMemoryDuringContention: {type: [number, "null"]}
        avgYarnPoolFairShareMemoryDuringContention: {type: [number, "null"]}
        avgYarnPoolSteadyFairShareMemoryDuringContention: {type: [number, "null"]}
        vcoreSeconds: {type: number}
        memoryMbSeconds: {type: number}
        otherResourceSeconds: {type: object, additionalProperties: {type: number}}
        cpuUsageCoverage: {type: [number, "null"]}
        memoryUsageCoverage: {type: [number, "null"]}
        peakVcores: {type: number}
        peakMemoryMb: {type: integer}
        contentionSeconds: {type: number}
        containersStarted: {type: integer}
        containersPreempted: {type: integer}
        rejections: {type: object, additionalProperties: {type: integer}}
        dominantShare: {type: [number, "null"]}
        dominantResource: {type: [string, "null"]}
        usedVcoreSeconds: {type: [number, "null"]}
        usedMemoryMbSeconds: {type: [number, "null"]}
        contentionClusterFullSeconds: {type: [number, "null"]}
        contentionAtMaxSeconds: {type: [number, "null"]}
        contentionBelowFairShareSeconds: {type: [number, "null"]}
        aboveFairShareSeconds: {type: [number, "null"]}
    Totals:
      type: object
      description: "The whole cluster; for a limited credential, only the rows shown."
      required: [all, snapshotSeconds, capacitySeconds, fullSeconds, peakUsedVcores,
        peakUsedMemoryMb]
      properties:
        all: {$ref: "#/components/schemas/TenantRow"}
        snapshotSeconds: {type: number, description: The part of the time with a snapshot in force.}
        capacitySeconds: {type: object, additionalProperties: {type: number}, description: Each resource's capacity integrated over that part.}
        fullSeconds: {type: [number, "null"], description: The time in which vcores or memory had no room left.}
        peakUsedVcores: {oneOf: [{$ref: "#/components/schemas/Peak"}, {type: "null"}]}
        peakUsedMemoryMb: {oneOf: [{$ref: "#/components/schemas/Peak"}, {type: "null"}]}
    Peak:
      type: object
      description: The highest one-minute mean of measured use.
      required: [value, minute]
      properties:
        value: {type: number}
        minute: {type: string, format: date-time}
    QueueTree:
      type: object
      required: [cluster, time, snapshotTime, capacity, queues, caughtUp]
      properties:
        cluster: {type: string}
        time: {type: string, format: date-time}
        snapshotTime: {type: [string, "null"], format: date-time}
        capacity: {type: object, additionalProperties: {type: number}}
        queues: {type: array, items: {$ref: "#/components/schemas/Queue"}}
        caughtUp: {type: boolean}
    Queue:
      type: object
      description: "Descendants included. In a map of amounts a missing key is not stated, and 0 is zero."
      required: [name, parent, leaf, capacityType, weight, percent, guaranteed, max, allocated,
        runningContainers, pendingContainers, steadyFairShare, fairShare, percentOfCluster,
        absUsedCapacity, reservations]
      properties:
        name: {type: string}
        parent: {type: [string, "null"]}
        leaf: {type: boolean}
        capacityType: {type: [string, "null"], enum: [WEIGHT, PERCENT, ABSOLUTE_RESOURCE, null]}
        weight: {type: [number, "null"]}
        percent: {type: [number, "null"]}
        guaranteed: {type: object, additionalProperties: {type: number}}
        max: {type: object, additionalProperties: {type: number}}
        allocated: {type: object, additionalProperties: {type: number}}
        runningContainers: {type: integer}
        pendingContainers: {type: integer}
        steadyFairShare: {type: object, additionalProperties: {type: number}}
        fairShare: {type: object, additionalProperties: {type: number}}
        percentOfCluster: {type: object, additionalProperties: {type: number}}
        absUsedCapacity: {type: object, additionalProperties: {type: number}, description: Percent of the queue's own max.}
        reservations: {type: [integer, "null"]}
    Applications:
      type: object
      required: [cluster, tenantName, applicationCount, applications, rest, finalBefore, caughtUp]
      properties:
        cluster: {type: string}
        tenantName: {type: string}
        applicationCount: {type: integer}
        applications: {type: array, items: {$ref: "#/components/schemas/Application"}}
        rest: {oneOf: [{$ref: "#/components/schemas/Application"}, {type: "null"}], description: The sum of those past the limit.}
        finalBefore: {type: [string, "null"], format: date-time, description: Time before this never changes.}
        caughtUp: {type: boolean, description: False while input or corrections are known that the answer lacks.}
    Application:
      type: object
      description: One application in one queue.
      required: [applicationId, queue, user, vcoreSeconds, memoryMbSeconds, otherResourceSeconds,
        usedVcoreSeconds, usedMemoryMbSeconds, unusedVcoreSeconds, unusedMemoryMbSeconds,
        containersStarted, containersPreempted]
      properties:
        applicationId: {type: [string, "null"]}
        queue: {type: [string, "null"]}
        user: {type: [string, "null"]}
        vcoreSeconds: {type: number}
        memoryMbSeconds: {type: number}
        otherResourceSeconds: {type: object, additionalProperties: {type: number}}
        usedVcoreSeconds: {type: [number, "null"]}
        usedMemoryMbSeconds: {type: [number, "null"]}
        unusedVcoreSeconds: {type: [number, "null"]}
        unusedMemoryMbSeconds: {type: [number, "null"]}
        containersStarted: {type: integer}
        containersPreempted: {type: integer}
    OpenContainerList:
      type: object
      required: [cluster, containers]
      properties:
        cluster: {type: string}
        containers: {type: array, items: {$ref: "#/components/schemas/OpenContainer"}}
    OpenContainer:
      type: object
      required: [containerId, running, since, queue, user, applicationId, vcores, memoryMb]
      properties:
        containerId: {type: string}
        running: {type: boolean}
        since: {type: string, format: date-time, description: Its start or else its first request.}
        queue: {type: string}
        user: {type: string}
        applicationId: {type: [string, "null"]}
        vcores: {type: number}
        memoryMb: {type: integer}
    Forgotten:
      type: object
      required: [cluster, done]
      properties:
        cluster: {type: string}
        done: {type: boolean}
    Status:
      type: object
      description: The lag and the counts are null for a limited credential.
      required: [state, instances, partitions, caughtUp, rowsPending, pausedBy, limited, lag,
        events, repeats, corrections, deadLetters]
      properties:
        state: {type: string, enum: [STARTING, REBALANCING, RUNNING, FAILED, STOPPED]}
        instances: {type: integer}
        partitions: {type: integer}
        caughtUp: {type: boolean, description: Whether reports include all input.}
        rowsPending: {type: boolean, description: Whether the reporting topics are still behind.}
        pausedBy: {type: [string, "null"], description: What the pipeline is waiting for.}
        limited: {type: boolean, description: Whether the caller's credential is limited.}
        lag: {oneOf: [{$ref: "#/components/schemas/Lag"}, {type: "null"}]}
        events: {type: [integer, "null"]}
        repeats: {type: [integer, "null"]}
        corrections: {type: [integer, "null"]}
        deadLetters: {type: [object, "null"], additionalProperties: {type: integer}, description: By cause.}
    Lag:
      type: object
      description: Records not yet processed and committed.
      required: [inputRecords, internalRecords]
      properties:
        inputRecords: {type: integer}
        internalRecords: {type: integer}
    Connection:
      type: object
      required: [bootstrapServers, schemaRegistry, topicPrefix]
      properties:
        bootstrapServers: {type: string}
        schemaRegistry: {type: string, description: A URL or a path on this server.}
        topicPrefix: {type: string}
    ApiClusterList:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ApiCluster"}}
    ApiCluster:
      type: object
      required: [name, displayName]
      properties:
        name: {type: string}
        displayName: {type: string}
    ApiServiceList:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ApiService"}}
    ApiService:
      type: object
      required: [name, type, clusterRef]
      properties:
        name: {type: string}
        type: {type: string}
        clusterRef: {$ref: "#/components/schemas/ApiClusterRef"}
    ApiClusterRef:
      type: object
      required: [clusterName]
      properties:
        clusterName: {type: string}
    ApiYarnUtilization:
      type: object
      description: Measured use. A maximum is the highest one-minute mean; a percentage is of the mean capacity.
      required: [avgCpuUtilization, maxCpuUtilization, avgCpuDailyPeak,
        maxCpuUtilizationTimestampMs, avgCpuUtilizationPercentage, maxCpuUtilizationPercentage,
        avgCpuDailyPeakPercentage, avgMemoryUtilization, maxMemoryUtilization, avgMemoryDailyPeak,
        maxMemoryUtilizationTimestampMs, avgMemoryUtilizationPercentage,
        maxMemoryUtilizationPercentage, avgMemoryDailyPeakPercentage, tenantUtilizations,
        errorMessage]
      properties:
        avgCpuUtilization: {type: [number, "null"]}
        maxCpuUtilization: {type: [number, "null"]}
        avgCpuDailyPeak: {type: [number, "null"]}
        maxCpuUtilizationTimestampMs: {type: [integer, "null"]}
        avgCpuUtilizationPercentage: {type: [number, "null"]}
        maxCpuUtilizationPercentage: {type: [number, "null"]}
        avgCpuDailyPeakPercentage: {type: [number, "null"]}
        avgMemoryUtilization: {type: [number, "null"]}
        maxMemoryUtilization: {type: [number, "null"]}
        avgMemoryDailyPeak: {type: [number, "null"]}
        maxMemoryUtilizationTimestampMs: {type: [integer, "null"]}
        avgMemoryUtilizationPercentage: {type: [number, "null"]}
        maxMemoryUtilizationPercentage: {type: [number, "null"]}
        avgMemoryDailyPeakPercentage: {type: [number, "null"]}
        tenantUtilizations: {$ref: "#/components/schemas/ApiYarnTenantUtilizationList"}
        errorMessage: {type: [string, "null"]}
    ApiYarnTenantUtilizationList:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ApiYarnTenantUtilization"}}
    Bill:
      type: object
      description: docs/chargeback.md has the rules.
      required: [cluster, from, to, tenantType, currency, currencyDecimals, billBy, idle, seconds,
        silentSeconds, final, finalBefore, caughtUp, tenants, parents, costCentres, idleCost,
        totalCost, prices, warnings]
      properties:
        cluster: {type: string}
        from: {type: [string, "null"], format: date-time}
        to: {type: [string, "null"], format: date-time}
        tenantType: {type: string, enum: [POOL, USER]}
        currency: {type: string}
        currencyDecimals: {type: integer}
        billBy: {type: string, enum: [ALLOCATION, USAGE, GREATER]}
        idle: {type: string, enum: [SEPARATE, SHARED]}
        seconds: {type: number}
        silentSeconds: {type: number}
        final: {type: boolean, description: Whether this period's numbers will never change.}
        finalBefore: {type: [string, "null"], format: date-time}
        caughtUp: {type: boolean}
        tenants: {type: array, items: {$ref: "#/components/schemas/BillRow"}}
        parents: {type: array, items: {$ref: "#/components/schemas/Subtotal"}}
        costCentres: {type: array, items: {$ref: "#/components/schemas/Subtotal"}}
        idleCost: {type: [number, "null"]}
        totalCost: {type: number}
        prices: {type: array, items: {$ref: "#/components/schemas/PricePeriod"}}
        warnings: {type: array, items: {$ref: "#/components/schemas/Warning"}}
    BillRow:
      type: object
      required: [tenantName, costCentre, vcoreHours, memoryGbHours, otherResourceHours,
        cpuUsageCoverage, memoryUsageCoverage, cpuCost, memoryCost, otherCost, idleShare, cost]
      properties:
        tenantName: {type: string}
        costCentre: {type: [string, "null"]}
        vcoreHours: {type: number}
        memoryGbHours: {type: number}
        otherResourceHours: {type: object, additionalProperties: {type: number}}
        cpuUsageCoverage: {type: [number, "null"]}
        memoryUsageCoverage: {type: [number, "null"]}
        cpuCost: {type: number}
        memoryCost: {type: number}
        otherCost: {type: number}
        idleShare: {type: number}
        cost: {type: number}
    Subtotal:
      type: object
      required: [name, tenantCount, vcoreHours, memoryGbHours, cost]
      properties:
        name: {type: [string, "null"]}
        tenantCount: {type: integer}
        vcoreHours: {type: number}
        memoryGbHours: {type: number}
        cost: {type: number}
    PricePeriod:
      type: object
      required: [from, to, rates]
      properties:
        from: {type: [string, "null"], format: date-time}
        to: {type: [string, "null"], format: date-time}
        rates: {$ref: "#/components/schemas/Prices"}
    Prices:
      type: object
      required: [vcoreHour, memoryGbHour, otherResourceHour]
      properties:
        vcoreHour: {type: number}
        memoryGbHour: {type: number}
        otherResourceHour: {type: object, additionalProperties: {type: number}}
    Warning:
      type: object
      required: [code, message]
      properties:
        code: {type: string}
        message: {type: string}
    Findings:
      type: object
      description: docs/findings.md has the rules.
      required: [cluster, from, to, tenantType, currency, findings, comparison, notes, caughtUp]
      properties:
        cluster: {type: string}
        from: {type: [string, "null"], format: date-time}
        to: {type: [string, "null"], format: date-time}
        tenantType: {type: string, enum: [POOL, USER]}
        currency: {type: [string, "null"]}
        findings: {type: array, items: {$ref: "#/components/schemas/Finding"}}
        comparison: {oneOf: [{$ref: "#/components/schemas/Comparison"}, {type: "null"}]}
        notes: {type: array, items: {type: string}}
        caughtUp: {type: boolean}
    Finding:
      type: object
      required: [rule, severity, score, tenantName, title, message, setting, from, to, numbers,
        cost, otherTenants]
      properties:
        rule: {type: string}
        severity: {type: string, enum: [HIGH, MEDIUM, LOW]}
        score: {type: number}
        tenantName: {type: [string, "null"]}
        title: {type: string}
        message: {type: string}
        setting: {type: string}
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        numbers: {type: object, additionalProperties: {type: number}}
        cost: {type: [number, "null"]}
        otherTenants: {type: array, items: {type: string}}
    Comparison:
      type: object
      description: Mean allocation against the period before.
      required: [from, to, previousFrom, previousTo, tenants]
      properties:
        from: {type: string, format: date-time}
        to: {type: string, format: date-time}
        previousFrom: {type: string, format: date-time}
        previousTo: {type: string, format: date-time}
        tenants: {type: array, items: {$ref: "#/components/schemas/ComparisonRow"}}
    ComparisonRow:
      type: object
      required: [tenantName, vcores, previousVcores, memoryMb, previousMemoryMb]
      properties:
        tenantName: {type: string}
        vcores: {type: number}
        previousVcores: {type: number}
        memoryMb: {type: number}
        previousMemoryMb: {type: number}
